import { describe, expect, test } from "vitest";
import { pathAlong } from "../ballistics/index.ts";
import { vec3 } from "../math/vec3.ts";
import { createGunner, createTracker } from "./index.ts";
import { following, hitRate, runGunner } from "./testing/duel.ts";
import { ROUTES } from "./testing/routes.ts";

const GUN = { speed: 40, solver: "exact", reload: 0.5, turnRate: 360 };
const at30Hz = () => 1 / 30;
const meanChance = (shots) => shots.reduce((sum, { hitChance }) => sum + hitChance, 0) / shots.length;

describe("a new target starts from what similar ones did", () => {
  const corners = [-20, -14, -3, 1, 12, 15, 24].map((x, index) => vec3(x, 1, index % 2 ? 50 : 38));
  const LIFE = 12;

  /** Creeps cross once, one after another. Gives the hit rate on each. */
  function fireAtCreeps(creeps) {
    const routes = creeps.map(({ speed }, index) => {
      const path = pathAlong({ waypoints: corners, speed });
      return (time) => path(time - LIFE * index, vec3());
    });
    const frameAt = (time) => {
      const id = Math.min(Math.floor(time / LIFE), creeps.length - 1);
      return { targets: [{ id, position: routes[id](time), radius: creeps[id].radius }] };
    };
    const { shots } = runGunner({ ...GUN, predictor: "auto" }, LIFE * creeps.length, frameAt, at30Hz);
    const isAt = (id) => (shot) => shot.target === id && shot.firedAt + shot.time < LIFE * id + 10;
    return routes.map((route, id) => hitRate(shots.filter(isAt(id)), route));
  }

  test("creeps on one road are hit at its corners, whatever their pace", () => {
    const rates = fireAtCreeps([7, 7, 7, 6, 8].map((speed) => ({ speed, radius: 0.9 })));
    expect(rates[0]).toBeLessThan(0.6);
    expect(Math.min(...rates.slice(2))).toBeGreaterThan(0.8);
  });

  test("but not from what much larger ones did", () => {
    expect(fireAtCreeps([5, 5, 0.9].map((radius) => ({ speed: 7, radius })))[2]).toBeLessThan(0.6);
  });
});

describe("the hit chance", () => {
  const crossing = (time) => vec3(6 * Math.sin(time / 40), 1, 45);

  test.each([
    ["an exact gun", {}],
    ["a little dispersion", { dispersion: 0.7 }],
    ["much dispersion", { dispersion: 2 }],
    ["dispersion on a lob", { dispersion: 0.3, arc: "high" }],
  ])("is the real rate for %s", (_, options) => {
    const { shots } = runGunner({ ...GUN, reload: 0.2, ...options }, 80, following(crossing), at30Hz);
    const later = shots.filter(({ firedAt }) => firedAt > 20);
    expect(Math.abs(meanChance(later) - hitRate(later, crossing))).toBeLessThan(0.08);
  });

  test("is low for a predictor that keeps missing, and rises once a route is learned", () => {
    const late = (predictor) =>
      runGunner({ ...GUN, predictor }, 40, following(ROUTES["figure of eight"]), at30Hz).shots.slice(-20);
    expect(meanChance(late("direct"))).toBeLessThan(0.25);
    expect(meanChance(late("auto"))).toBeGreaterThan(0.9);
  });

  test("a tracker gives one too, and asking for it changes no forecast", () => {
    const route = ROUTES["knot in the air"];
    const [asked, unasked] = [0, 1].map(() => createTracker({ predictor: "auto", radius: 0.5 }));
    const chances = [];
    for (let time = 0; time < 40; time += 0.05) {
      for (const tracker of [asked, unasked]) tracker.observe(time, route(time));
      expect(asked.predict(2)).toEqual(unasked.predict(2));
      chances.push(asked.hitChance(2));
    }
    expect(chances[0]).toBe(0);
    expect(chances[120]).toBeLessThan(0.4);
    expect(chances.at(-1)).toBeGreaterThan(0.9);
    expect(() => createTracker().hitChance(1)).toThrow(/^hitChance needs an observation/);
  });
});

describe("minHitChance", () => {
  const route = ROUTES["sharp corners in the air"];

  test("holds fire and says why, learns meanwhile, and then wastes few shells", () => {
    const fire = (minHitChance) => runGunner({ ...GUN, predictor: "auto", minHitChance }, 30, following(route), at30Hz);
    const [free, choosy] = [fire(0), fire(0.8)];
    expect(free.holds).not.toContain("unlikely-hit");
    expect(choosy.holds).toContain("unlikely-hit");
    expect(Math.min(...choosy.shots.map(({ hitChance }) => hitChance))).toBeGreaterThanOrEqual(0.8);
    expect(choosy.shots.length).toBeGreaterThan(30);
    expect(hitRate(choosy.shots, route)).toBeGreaterThan(Math.max(0.9, hitRate(free.shots, route)));
  });

  test("passes over a near target that it cannot foresee for a far one that it can", () => {
    const far = { id: "far", position: vec3(30, 1, 70), radius: 0.9 };
    const frameAt = (time) => ({ targets: [...following(ROUTES.circle)(time).targets, far] });
    const { shots } = runGunner({ ...GUN, predictor: "direct", minHitChance: 0.6 }, 20, frameAt, at30Hz);
    expect(shots.length).toBeGreaterThan(25);
    expect(new Set(shots.map(({ target }) => target))).toEqual(new Set(["far"]));
  });

  test("must be from 0 to 1", () => {
    expect(() => createGunner({ speed: 40, minHitChance: 60 })).toThrow(/^minHitChance must be a number from 0 to 1/);
  });
});
