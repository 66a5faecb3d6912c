// @module-tag slow
import { expect, test } from "vitest";
import { play, shooter, target } from "../testing/play.ts";

/** Metres between one gun's ground and the next. */
const SPACING = 450;
const STUDIED = 64;

const MOVERS = {
  shuttle: ([x, z], phase) => ({
    kind: "patrol",
    waypoints: [
      [x, z + 30 + 30 * phase],
      [x, z - 30],
    ],
    speed: 8,
  }),
  "stop and go": (_, phase) => ({ kind: "stop-go", go: 7, stop: 6, phase }),
  wanderer: () => ({ kind: "wanderer" }),
};

/** Each gun has a target to itself. Gives the hit rate, and the readings of a target in a second. */
async function volley(mover, guns, duration) {
  const side = Math.ceil(Math.sqrt(guns));
  const tanks = Array.from({ length: guns }, (_, gun) => {
    const [x, z] = [gun % side, Math.floor(gun / side)].map((place) => SPACING * (place - (side - 1) / 2));
    const gunner = { predictor: "auto", speed: 60, reload: 2, maxRange: 220, readyAfter: (2 * gun) / guns };
    const place = [x + 120, z];
    return [shooter(gunner, { position: [x, z] }), target(place, MOVERS[mover](place, (gun * 0.618) % 1))];
  }).flat();
  let readings = 0;
  const { launches, impacts } = await play(
    { version: 2, duration, world: { terrain: { size: SPACING * (side + 1) } }, tanks },
    ({ tick, gunnery }) => {
      for (const tracker of gunnery.sensors.exact.byUnit) if (tracker?.track.time > (tick - 0.5) / 60) readings++;
    },
  );
  const hits = impacts.filter(({ tank, target }) => tank === target).length;
  return { hitRate: hits / launches.length, readings: readings / guns / duration };
}

test.each(Object.keys(MOVERS))(
  "auto hits a crowd about as well as a few that it studies in full: %s",
  async (mover) => {
    const [few, crowd] = [await volley(mover, STUDIED, 45), await volley(mover, 3 * STUDIED, 45)];

    expect(crowd.hitRate).toBeGreaterThan(few.hitRate - 0.03);
    if (mover === "shuttle") expect(crowd.readings).toBeLessThan(0.8 * few.readings);
  },
);
