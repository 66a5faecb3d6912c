import { expect, test } from "vitest";
import { createRandom } from "../../math/random.ts";
import { vec3 } from "../../math/vec3.ts";
import { flyingShells, shellPosition, shellPrevious } from "../state/shells.ts";
import { setUp } from "../testing/play.ts";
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

test("a shell that skips its checks in open air ends just where a check on every tick would end it", async () => {
  const sim = await setUp(melee());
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
  for (const struck of ["ground", "obstacle", "tank"])
    expect(fast.filter((line) => line.includes(struck)).length).toBeGreaterThan(10);
});
