import { createRandom } from "../../math/random.ts";
import { vec3 } from "../../math/vec3.ts";
import type { Crater } from "../../terrain/craters.ts";
import { mix, shade } from "../colour.ts";
import type { Instances } from "../instances.ts";
import type { GroundMesh } from "./ground.ts";
import type { Palette } from "./palettes.ts";

/** Only the newest craters have rims. */
const MOST_RIMS = 120;
const BANKS = 13;
/** The fraction of its radius at which a crater's rim stands. */
const RIM = 0.86;
/** Metres of digging under a bank at which it is gone. A crater's own edge is shallower. */
const UNDERMINED = 0.3;

/** Rings each crater with thrown earth, low enough for a hull to drive through unnoticed. */
export function placeRims(banks: Instances, craters: readonly Crater[], ground: GroundMesh, palette: Palette): void {
  for (const { x, z, radius, depth } of craters.slice(-MOST_RIMS)) {
    const roll = createRandom(Math.round(131 * x + 71 * z)).between;
    for (let bank = 0; bank < BANKS; bank++) {
      const bearing = ((bank + roll(-0.2, 0.2)) * 2 * Math.PI) / BANKS;
      const out = radius * RIM * roll(0.95, 1.05);
      const size = vec3(radius * roll(0.5, 0.68), depth * roll(0.35, 0.65), radius * roll(0.26, 0.36));
      const colour = shade(mix(palette.soil, palette.dust, roll(0.1, 0.4)), roll(0.9, 1.05));
      const spot = vec3(x + out * Math.sin(bearing), 0, z + out * Math.cos(bearing));
      spot.y = ground.heightAt(spot.x, spot.z);
      if (ground.dugAt(spot.x, spot.z) < UNDERMINED) banks.placeBox(spot, size, colour, bearing);
    }
  }
  banks.commit();
}
