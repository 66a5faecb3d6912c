// @module-tag slow
import { describe, expect, test } from "vitest";
import { play, shooter, target } from "./testing/play.ts";
import { report } from "./testing/report.ts";

const GUN = { solver: "exact", predictor: "auto", speed: 60, reload: 2 };
const ace = (kind) => target([0, 150], { kind }, { heading: 90 });
const isHit = ({ tank, target }) => tank === target;

/** The fraction of four guns' salvos in which at least one shell hits. Slower turrets would drift out of step. */
async function salvosThatHit(coveringFire, seed) {
  const guns = [-18, -6, 6, 18].map((x) => shooter({ ...GUN, turnRate: 720, coveringFire }, { position: [x, 0] }));
  const { launches, impacts } = await play({ seed, duration: 300, tanks: [...guns, ace("surfer")] });
  const hits = new Set(impacts.filter(isHit).map(({ shell }) => shell));
  const byGun = guns.map((_, gun) => launches.filter(({ shooter }) => shooter === gun));
  const salvos = Math.min(...byGun.map(({ length }) => length));
  expect(salvos).toBeGreaterThan(145);
  return (
    byGun[0].slice(0, salvos).filter((_, salvo) => byGun.some((own) => hits.has(own[salvo].shell))).length / salvos
  );
}

test("against a surfer, four guns that cover hit in half as many salvos again as four that aim alone", async () => {
  let [covering, alone] = [0, 0];
  for (const seed of [1, 2, 3]) {
    covering += (await salvosThatHit(true, seed)) / 3;
    alone += (await salvosThatHit(false, seed)) / 3;
  }
  report({ covering, alone });
  expect(covering / alone).toBeGreaterThanOrEqual(1.5);
});

describe.each([
  ["standing", target([0, 100])],
  ["circling", target([0, 100], { kind: "circle", radius: 25 })],
  [
    "strafing",
    target([-20, 100], {
      kind: "patrol",
      waypoints: [
        [20, 100],
        [-20, 100],
      ],
    }),
  ],
])("against a %s target", (_, mover) => {
  test.each([0.2, 0.4, 0.7])(
    "maxHitRate %d is the real rate, with near misses at the full rate of fire",
    async (maxHitRate) => {
      const { shots, hits, impacts } = await play({ duration: 200, tanks: [shooter({ ...GUN, maxHitRate }), mover] });
      const misses = impacts.flatMap(({ miss }) => miss?.distance ?? []).sort((a, b) => a - b);
      report({ shots, rate: hits / shots, medianMiss: misses[misses.length >> 1] });
      expect(Math.abs(hits / shots - maxHitRate)).toBeLessThanOrEqual(0.07);
      expect(shots).toBeGreaterThanOrEqual(98);
      expect(misses[misses.length >> 1]).toBeLessThan(4);
    },
  );
});

test.each(["orbiter", "surfer", "dodger"])(
  "the hit chance stated against the %s is the real rate, when low and when high",
  async (kind) => {
    const shots = [];
    for (const seed of [1, 2, 3, 4]) {
      const stated = [];
      const { impacts, launches } = await play({ seed, duration: 300, tanks: [shooter(GUN), ace(kind)] }, (sim) => {
        const { order } = sim.gunnery.gunners[0];
        if (order?.tick === sim.tick) stated.push(order.hitChance);
      });
      const hits = new Set(impacts.filter(isHit).map(({ shell }) => shell));
      shots.push(...launches.map(({ shell }, index) => ({ chance: stated[index], hit: hits.has(shell) })));
    }
    shots.sort((a, b) => a.chance - b.chance);
    for (const half of [shots.slice(0, shots.length / 2), shots.slice(shots.length / 2)]) {
      const [stated, real] = ["chance", "hit"].map(
        (field) => half.reduce((sum, shot) => sum + shot[field], 0) / half.length,
      );
      report({ stated, real });
      expect(Math.abs(stated - real)).toBeLessThan(0.1);
    }
  },
);
