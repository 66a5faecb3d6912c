import { createNoise2D } from "simplex-noise";
import * as z from "zod";
import { levelDistanceToSegment } from "../math/box.ts";
import { cos, sin } from "../math/elementary.ts";
import { clamp, toRadians } from "../math/scalar.ts";
import { sampleTerrain, type Terrain } from "../terrain/terrain.ts";
import { coordinate } from "./drivers/driver.ts";
import { TILE_CELLS } from "./physics/scenery.ts";
import { createRandom } from "./random.ts";

const size = z.number().min(20).max(50_000).describe("Metres along the map's side").default(1000);

const spot = z.tuple([coordinate, coordinate]).describe("[x, z]");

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
    ridges: z
      .array(
        z.strictObject({
          from: spot,
          to: spot,
          height: z.number().min(-100).max(200).describe("Metres above the hills").default(15),
          width: z.number().min(10).max(10_000).describe("Metres from foot to foot").default(60),
        }),
      )
      .max(50)
      .default([]),
  }),
]);

/** Metres along a tile's side. A small map has cells of 2.5 m, fine enough for craters; a larger one has 4 m or more. */
const TILE_METRES = { small: 80, large: 128 };
const SMALL_MAP = 400;
const MOST_TILES = 16;

type Settings = z.output<typeof terrainSettings>;

function ridgeHeight(
  { from, to, height, width }: Extract<Settings, { kind: "hills" }>["ridges"][number],
  x: number,
  z: number,
): number {
  const out = Math.min(1, levelDistanceToSegment(x, z, from, to) / (width / 2));
  return height * (1 - out * out * (3 - 2 * out));
}

/** Flat ground is a single cell, unless craters are to be dug in it. */
export function createTerrain(settings: Settings, seed: number, craters: boolean): Terrain {
  const tiles = Math.round(settings.size / TILE_METRES[settings.size <= SMALL_MAP ? "small" : "large"]);
  const cells = TILE_CELLS * clamp(tiles, 1, MOST_TILES);
  if (settings.kind === "flat") return sampleTerrain(settings.size, craters ? cells : 1, () => 0);
  if (settings.kind === "slope") {
    const grade = sin(toRadians(settings.angle)) / cos(toRadians(settings.angle));
    return sampleTerrain(settings.size, cells, (x) => x * grade);
  }
  const random = createRandom(seed, "terrain");
  const noise = createNoise2D(() => random.between(0, 1));
  const { height, wavelength, ridges } = settings;
  return sampleTerrain(settings.size, cells, (x, z) => {
    const broad = noise(x / wavelength + 0.4, z / wavelength + 0.7);
    const fine = noise((2.3 * x) / wavelength + 17, (2.3 * z) / wavelength);
    const raised = ridges.reduce((sum, ridge) => sum + ridgeHeight(ridge, x, z), 0);
    return height * (0.85 * broad + 0.15 * fine) + raised * (1 + 0.12 * fine);
  });
}
