import { expect, onTestFinished, test, vi } from "vitest";
import { createRandom } from "../../math/random.ts";
import { placeOf, setUp } from "../testing/play.ts";
import { NavQuery } from "./nav-query.ts";
import { SearchQueue, SLICES } from "./search-queue.ts";

test("a short search gets through a crowd of endless ones, and one that is given up costs no more", () => {
  const queue = new SearchQueue();
  const done = Array(101).fill(0);
  function* work(who, slices) {
    while (++done[who] < slices) yield;
    return "a route";
  }
  const endless = Array.from({ length: 100 }, (_, rank) => queue.start(work(rank, Infinity), rank));
  const short = queue.start(work(100, 3), 100);
  endless[0].isWanted = false;
  for (let tick = 0; tick < 13; tick++) queue.work();
  expect(short.result).toBe("a route");
  expect(done[0]).toBe(1);
  expect(done.reduce((a, b) => a + b)).toBe(101 + 13 * SLICES.all);
});

test("forty convoys share one budget, whatever their order in the file, and all set off", async () => {
  const { between } = createRandom(1);
  const obstacles = Array.from({ length: 300 }, () => ({
    center: [between(-200, 200), 2, between(-200, 200)],
    size: [8, 4, 8],
  }));
  const tanks = Array.from({ length: 40 }, (_, tank) => ({
    team: "red",
    position: [10 * tank - 200, -230],
    driver: { kind: "convoy", waypoints: [[200 - 10 * tank, 230]] },
  }));
  const shouldYield = vi.spyOn(NavQuery.prototype, "shouldYield");
  onTestFinished(() => shouldYield.mockRestore());
  const slices = [];
  const endsOf = async (listed) => {
    const sim = await setUp({ world: { obstacles }, tanks: listed });
    while (sim.tick < 300) {
      shouldYield.mockClear();
      sim.step();
      if (sim.tick > 1) slices.push(shouldYield.mock.results.filter(({ value }) => value).length);
    }
    return listed.map((_, tank) => placeOf(sim, tank));
  };
  const ends = await endsOf(tanks);
  expect((await endsOf(tanks.toReversed())).toReversed()).toEqual(ends);
  expect(slices[0]).toBe(SLICES.all);
  // A few that find their way blocked start again, with a slice of their own.
  expect(Math.max(...slices)).toBeLessThan(1.5 * SLICES.all);
  expect(Math.min(...ends.map(({ z }) => z))).toBeGreaterThan(-225);
});
