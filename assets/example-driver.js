// This swerves hard when a shell is on its way, which
// escapes linear. But it always swerves the same way, and
// auto learns that. Can you make it harder to guess?
export const apiVersion = 1;

/** @type {import("deflection/sim").DriverFactory} */
export default function create(tank) {
  // `tank` is kept up to date: time, position, velocity,
  // heading (degrees), speed and health. It also has home,
  // topSpeed, turnRate and mapSize, and can call
  // incoming(), nearestEnemy() and random().
  return {
    steer() {
      const x = tank.home.x - tank.position.x;
      const z = tank.home.z - tank.position.z;
      const homeward = (Math.atan2(x, z) * 180) / Math.PI;
      const isFar = x * x + z * z > 40 * 40;
      const canDodge = (shell) => shell.arrivesIn > 0.5;

      let heading = tank.heading;
      if (tank.incoming().some(canDodge)) heading += 90;
      else if (isFar) heading = homeward;

      // It gets there as fast as its limits allow.
      return { heading, speed: tank.topSpeed };
    },
  };
}
