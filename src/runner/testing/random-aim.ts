import { createRandom } from "../../math/random.ts";

/** A predictor for a gun at the origin that draws each shot's guess factor evenly: what no blind dodging can beat. */
export const randomAim = (seed) => (target) => {
  const random = createRandom(seed, "random aim");
  let factor = random.between(-1, 1);
  return {
    fired() {
      factor = random.between(-1, 1);
    },
    forecast() {
      const { x, y, z } = target.position;
      const turnRate = (factor * target.topSpeed) / Math.hypot(x, z);
      return { path: (time) => ({ x: x + z * turnRate * time, y, z: z - x * turnRate * time }) };
    },
  };
};
