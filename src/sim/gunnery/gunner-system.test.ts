import { describe, expect, test, vi } from "vitest";
import { Gunner } from "../../gunner/gunner.ts";
import { WATCHED_GUNNERS } from "../../protocol/frame.ts";
import { captureFrame } from "../frames.ts";
import { crossing, play, shooter, straight, target } from "../testing/play.ts";

/** Far off and out of range, they take up the places of the watched, so that the gunner after them rests. */
const onlookers = Array.from({ length: WATCHED_GUNNERS }, (_, tank) =>
  shooter({ maxRange: 0 }, { position: [-480, 10 * tank] }),
);

async function watchedAndResting(gunner, enemies, scenario = {}) {
  const watched = await play({ duration: 30, ...scenario, tanks: [gunner, ...onlookers, ...enemies] });
  const resting = await play({ duration: 30, ...scenario, tanks: [...onlookers, gunner, ...enemies] });
  return { watched, resting };
}

describe("a gunner that rests does as well as one that is watched", () => {
  const circling = { kind: "circle", radius: 30, speed: 10 };
  test.each([
    ["at a crossing target", shooter(), [crossing([120, -150], 10)]],
    ["on the move", shooter({}, { driver: straight([0, 0], 20, 9) }), [crossing([120, 100], 6, 90)]],
    ["from a hull that circles", shooter({}, { driver: circling }), [target([150, 0])]],
    ["with a slow turret", shooter({ turnRate: 10, reload: 4 }), [crossing([120, -100], 8)]],
    ["at a target that turns", shooter({ predictor: "turn" }), [target([150, 0], circling)]],
    ["in bursts", shooter({ burst: 4 }), [crossing([120, -150], 10)]],
    ["with a firing delay", shooter({ bugs: { firingDelay: 0.2 } }), [crossing([120, -150], 5)]],
    [
      "moving on from wrecks",
      shooter({ damage: 100, reload: 4 }),
      [0, 1, 2, 3].map((n) => target([100 - 70 * n, 90], undefined, { invulnerable: false })),
    ],
    [
      "over a wall",
      shooter({ solver: "exact", arc: "auto" }),
      [target([200, 0])],
      { world: { obstacles: [{ center: [100, 15, 0], size: [2, 30, 60] }] } },
    ],
  ])("%s", async (_, gunner, enemies, scenario?) => {
    const { watched, resting } = await watchedAndResting(gunner, enemies, scenario);
    expect(watched.hits).toBeGreaterThan(3);
    expect(resting.hits).toBeGreaterThanOrEqual(watched.hits - 1);
    expect(resting.misses).toBeLessThanOrEqual(watched.misses);
  });
});

test("a gunner that rests still holds fire for an ally that has driven into the way since it chose", async () => {
  const allies = Array.from({ length: 12 }, (_, n) => ({ ...crossing([190, -25 * n], 10), team: "blue" }));
  const { resting } = await watchedAndResting(shooter({ speed: 300, reload: 1.3 }), [...allies, target([200, 0])]);
  expect([resting.hits > 10, resting.friendlyHits]).toEqual([true, 0]);
});

test("it wakes twice for a shot, while a watched gunner's plan moves on every tick", async () => {
  const update = vi.spyOn(Gunner.prototype, "update");
  const points = [];
  const tanks = [shooter({}, { position: [0, 30] }), ...onlookers, shooter({ reload: 3 }), crossing([120, -100], 8)];
  await play(
    { duration: 30, tanks },
    (sim) => sim.tick <= 1800 && points.push(captureFrame(sim).plans[0].shot.point.z),
  );
  const calls = update.mock.contexts.filter(
    ({ context }) => context.gun.tank === WATCHED_GUNNERS + 1 && context.field.tick > 0,
  );
  update.mockRestore();
  // Ten shots, and the wait for the last to land.
  expect(calls.length).toBeLessThan(90);
  expect(new Set(points.slice(200)).size).toBe(1600);
});
