import fc from "fast-check";
import { expect, test } from "vitest";
import { EnemyIndex } from "./enemy-index.ts";
import { spotDistance } from "./geometry.ts";

test("the nearest enemy is the one that a full search finds, with ties broken by position", () => {
  // Whole metres in a small square make ties, and units on one spot, common.
  const metres = fc.integer({ min: -8, max: 8 });
  const unit = fc.record({ x: metres, z: metres, team: fc.nat(2) });
  fc.assert(
    fc.property(fc.array(unit, { maxLength: 120, size: "max" }), unit, (units, seeker) => {
      const index = new EnemyIndex(() => () => units);
      index.update();
      const [expected] = units
        .filter(({ team }) => team !== seeker.team)
        .sort((a, b) => spotDistance(a, seeker) - spotDistance(b, seeker) || a.x - b.x || a.z - b.z);
      const found = index.nearest(seeker, seeker.team);
      expect([found?.x, found?.z]).toEqual([expected?.x, expected?.z]);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("a search does not look at each ally on the way to a distant enemy", () => {
  let looks = 0;
  const allies = Array.from({ length: 2000 }, (_, n) => ({
    x: n % 50,
    z: Math.floor(n / 50),
    get team() {
      looks++;
      return 0;
    },
  }));
  const index = new EnemyIndex(() => () => [...allies, { x: 900, z: 0, team: 1 }]);
  index.update();
  for (const ally of allies) expect(index.nearest(ally, 0).x).toBe(900);
  expect(looks).toBeLessThan(10 * allies.length);
});
