import { expect, test } from "vitest";
import { createRandom } from "../../math/random.ts";
import { norm } from "../../math/scalar.ts";
import { vec3 } from "../../math/vec3.ts";
import { flyingShells, shellPosition, shellPrevious } from "../state/shells.ts";
import { controlOf, setUp, shooter, target } from "../testing/play.ts";
import { firstStrike } from "./hit-detection.ts";

/** Wild fire over ridges and towers, through fast flyers and tanks that enter in mid-air. */
function melee() {
  const { between } = createRandom(1);
  const spot = () => [between(-130, 130), between(-130, 130)];
  const aloft = ([x, z]) => [x, between(14, 26), z];
  const gunner = { reload: 0.2, dispersion: 3, speed: 45, weapon: "autocannon", targets: ["ground", "air"] };
  const flyer = { flying: true, size: [9, 5, 9] };
  const kinds = [
    () => ({ position: spot(), gunner, driver: { kind: "wanderer" } }),
    () => ({ position: spot(), gunner: { ...gunner, weapon: "missile", reload: 0.5 } }),
    () => ({
      ...flyer,
      position: aloft(spot()),
      driver: { kind: "patrol", waypoints: [spot(), spot()].map(aloft), speed: 40 },
    }),
    () => ({ ...flyer, position: aloft(spot()), delay: between(2, 7) }),
  ];
  const towers = Array.from({ length: 30 }, spot).map(([x, z]) => ({ center: [x, 10, z], size: [3, 40, 3] }));
  const ridges = [{ from: [-100, -20], to: [100, 30], height: 18, width: 30 }];
  return {
    world: { terrain: { kind: "hills", size: 400, ridges }, obstacles: towers, craters: true },
    tanks: Array.from({ length: 120 }, (_, tank) => ({
      team: tank % 3 ? "red" : "blue",
      invulnerable: true,
      ...kinds[tank % 4](),
    })),
  };
}

/** A stream of slow shells, which tall flyers dash across or appear in. */
function stream() {
  const flyer = { team: "red", invulnerable: true, flying: true, size: [3, 12, 3] };
  const across = (z) => ({ kind: "patrol", waypoints: [[-5000, 10, z]], speed: 100 });
  return {
    tanks: [
      shooter({ reload: 0.05, speed: 22, targets: ["ground"] }),
      target([0, 45]),
      ...[12, 18, 24].map((z) => ({ ...flyer, position: [15 * z, 10, z], driver: across(z) })),
      ...[36, 30].map((z) => ({ ...flyer, position: [0, 10, z], delay: 13 - z / 5 })),
    ],
  };
}

test.each([
  { scene: melee, strikes: ["ground", "obstacle", "tank"] },
  { scene: stream, strikes: ["tank"] },
])(
  "in a $scene.name, shells that skip checks in open air end where checks on every tick end them",
  async ({ scene, strikes }) => {
    const sim = await setUp(scene());
    const { shells } = sim.state;
    const [plain, fast] = [[], []];
    const judgePlainly = () => {
      for (const shell of flyingShells(shells)) {
        const [from, to] = [shellPrevious(shells, shell, vec3()), shellPosition(shells, shell, vec3())];
        const strike = shell.blockedAtMuzzle
          ? { struck: shell.blockedAtMuzzle, tank: -1 }
          : firstStrike(sim, from, to, shell.shooter);
        if (strike) plain.push(`${sim.tick} ${shell.id} ${strike.struck} ${strike.tank}`);
      }
    };
    while (sim.tick < 480) {
      sim.step((phase) => phase === "read" && judgePlainly());
      for (const { kind, shell, struck, tank } of sim.state.events)
        if (kind === "impact" && struck !== "nothing") fast.push(`${sim.tick} ${shell} ${struck} ${tank}`);
    }
    expect(fast.sort()).toEqual(plain.sort());
    for (const struck of strikes) expect(fast.filter((line) => line.includes(struck)).length).toBeGreaterThan(10);
  },
);

test("no ally's course leaves its straight line by more than the swerve that rules it out of a shot's way", async () => {
  const drivers = ["wanderer", "slalom", "dodger", "skirmisher", "orbiter"];
  const tanks = Array.from({ length: 25 }, (_, tank) => ({
    team: tank % 2 ? "red" : "blue",
    position: [14 * (tank % 5), 14 * Math.floor(tank / 5)],
    health: 1e5,
    gunner: { reload: 1 },
    driver: { kind: drivers[tank % 5], speed: 12 },
  }));
  const sim = await setUp({ world: { terrain: { kind: "hills", size: 400, wavelength: 100 } }, tanks });
  const { field } = controlOf(sim).context;
  let [worst, furthest] = [0, 0];
  while (sim.tick < 600) {
    sim.step();
    for (const tank of tanks.keys()) {
      const seconds = (sim.tick % 40) / 10;
      const [course, straight] = [field.courseOf(tank)(seconds, vec3()), field.positionAfter(tank, seconds, vec3())];
      const apart = norm(course.x - straight.x, course.z - straight.z);
      furthest = Math.max(furthest, apart);
      worst = Math.max(worst, apart / field.swerveOf(tank, seconds));
    }
  }
  expect(furthest).toBeGreaterThan(20);
  expect(worst).toBeLessThanOrEqual(1);
});
