import { createNoise2D } from "simplex-noise";
import * as z from "zod";
import { createRandom } from "../gunnery/random.ts";
import { cos, sin } from "../math/elementary.ts";
import { clamp, toRadians } from "../math/scalar.ts";
import { sampleTerrain, type Terrain } from "../terrain/terrain.ts";
import { TILE_CELLS } from "./physics/scenery.ts";

const size = z.number().min(20).max(50_000).describe("Metres along the map's side").default(1000);

export const terrainSettings = z.discriminatedUnion("kind", [
  z.strictObject({ kind: z.literal("flat").default("flat"), size }),
  z.strictObject({
    kind: z.literal("slope"),
    size,
    angle: z.number().min(-35).max(35).describe("Degrees at which the ground rises towards +x").default(10),
  }),
  z.strictObject({
    kind: z.literal("hills"),
    size,
    height: z.number().min(0).max(200).describe("Metres from the mean level to the highest top").default(8),
    wavelength: z.number().min(20).max(10_000).describe("Metres from one hill to the next").default(220),
  }),
]);

const CELL_METRES = 4;
const MOST_TILES = 16;

export function createTerrain(settings: z.output<typeof terrainSettings>, seed: number): Terrain {
  if (settings.kind === "flat") return sampleTerrain(settings.size, 1, () => 0);
  const cells = TILE_CELLS * clamp(Math.round(settings.size / CELL_METRES / TILE_CELLS), 1, MOST_TILES);
  if (settings.kind === "slope") {
    const grade = sin(toRadians(settings.angle)) / cos(toRadians(settings.angle));
    return sampleTerrain(settings.size, cells, (x) => x * grade);
  }
  const random = createRandom(seed, "terrain");
  const noise = createNoise2D(() => random.between(0, 1));
  const { height, wavelength } = settings;
  return sampleTerrain(settings.size, cells, (x, z) => {
    const broad = noise(x / wavelength + 0.4, z / wavelength + 0.7);
    return height * (0.85 * broad + 0.15 * noise((2.3 * x) / wavelength + 17, (2.3 * z) / wavelength));
  });
}
