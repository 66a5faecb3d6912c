// This drives to and fro, and swerves hard when a shell is on its way.
// That escapes linear, but it always swerves the same way, and auto learns so.
// Can you make it harder to guess?
export const apiVersion = 1;

/** @type {import("deflection/sim").DriverFactory} */
export default function create(tank) {
  // `tank` is kept up to date: time, position, velocity, heading (degrees),
  // speed and health. It also has home, topSpeed, turnRate and mapSize,
  // and can call incoming(), nearestEnemy() and random().
  return {
    steer() {
      const x = tank.home.x - tank.position.x;
      const z = tank.home.z - tank.position.z;
      const isFar = x * x + z * z > 40 * 40;
      const isThreatened = tank.incoming().some((shell) => shell.arrivesIn > 0.5);

      let heading = tank.heading;
      if (isThreatened) heading += 90;
      else if (isFar) heading = (Math.atan2(x, z) * 180) / Math.PI;

      // The tank turns and gathers speed as fast as its limits allow.
      return { heading, speed: tank.topSpeed };
    },
  };
}
