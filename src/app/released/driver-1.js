// Uses everything that version 1 of the driver API promises, and throws if any of it is missing.
export const apiVersion = 1;

const isVector = (given) => ["x", "y", "z"].every((axis) => Number.isFinite(given[axis]));

function check(isSo, what) {
  if (!isSo) throw new Error(`version 1 promised ${what}`);
}

export default function create(tank) {
  check(tank.time === 0 && tank.speed === 0 && Math.round(tank.heading) === 90, "a start at rest, in degrees");
  check(tank.topSpeed === 10 && tank.turnRate === 45 && tank.mapSize === 1000, "the scenario's limits");
  check(isVector(tank.home) && Math.round(tank.home.z) === 120, "its home");
  let calls = 0;
  let swerve = 0;
  return {
    steer() {
      check(Math.abs(tank.time - calls++ / 60) < 1e-9, "a call on every tick");
      check(isVector(tank.position) && isVector(tank.velocity) && tank.health === 100, "its motion and health");
      check(Math.round(tank.nearestEnemy().z) === 0, "the nearest enemy");
      const chance = tank.random();
      check(chance >= 0 && chance < 1, "random numbers");
      for (const { id, age, arrivesIn, point } of tank.incoming()) {
        check(Number.isInteger(id) && age >= 0.5 && arrivesIn > 0 && isVector(point), "shells after its reaction");
        swerve = 90;
      }
      // What is left out stays as it was last given.
      return calls === 1 ? { speed: 8, height: 30 } : { heading: tank.heading + swerve };
    },
  };
}
