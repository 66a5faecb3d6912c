import { createNoise2D } from "simplex-noise";
import * as z from "zod";
import { levelDistanceToSegment } from "../math/box.ts";
import { cos, sin } from "../math/elementary.ts";
import { createRandom } from "../math/random.ts";
import { clamp, norm, toRadians } from "../math/scalar.ts";
import { WATER_LEVEL, type Water } from "../protocol/scene.ts";
import { sampleTerrain, type Terrain } from "../terrain/terrain.ts";
import { TILE_CELLS } from "./physics/scenery.ts";
import { coordinate } from "./place.ts";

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
/** Metres from the water's edge: to its full depth, to the top of its bank, and to where the ground is its own again. */
const SHORE = { deep: 4, bank: 2.5, level: 18 };
const WATER_DEPTH = 1.6;

type Settings = z.output<typeof terrainSettings>;

function ridgeHeight(
  { from, to, height, width }: Extract<Settings, { kind: "hills" }>["ridges"][number],
  x: number,
  z: number,
): number {
  const out = Math.min(1, levelDistanceToSegment(x, z, from, to) / (width / 2));
  return height * (1 - out * out * (3 - 2 * out));
}

/** The ground's `height` with basins dug in it. All water is at one level, so hills slope down to meet it. */
function withBasins(height: number, waters: Water[], x: number, z: number): number {
  let outside = Infinity;
  for (const { center, size } of waters) {
    const [outX, outZ] = [Math.abs(x - center[0]) - size[0] / 2, Math.abs(z - center[1]) - size[1] / 2];
    outside = Math.min(outside, outX > 0 && outZ > 0 ? norm(outX, outZ) : Math.max(outX, outZ));
  }
  if (outside <= 0) return WATER_LEVEL - WATER_DEPTH * clamp(-outside / SHORE.deep, 0.1, 1);
  if (outside <= SHORE.bank) return WATER_LEVEL * (1 - outside / SHORE.bank);
  const own = Math.min(1, (outside - SHORE.bank) / (SHORE.level - SHORE.bank));
  return height * own * own * (3 - 2 * own);
}

/** Flat ground is a single cell, unless craters or basins are to be dug in it. */
export function createTerrain(settings: Settings, seed: number, craters: boolean, waters: Water[] = []): Terrain {
  const tiles = Math.round(settings.size / TILE_METRES[settings.size <= SMALL_MAP ? "small" : "large"]);
  const isLevel = settings.kind === "flat" && !craters && waters.length === 0;
  const height = reliefOf(settings, seed);
  return sampleTerrain(settings.size, isLevel ? 1 : TILE_CELLS * clamp(tiles, 1, MOST_TILES), (x, z) =>
    withBasins(height(x, z), waters, x, z),
  );
}

function reliefOf(settings: Settings, seed: number): (x: number, z: number) => number {
  if (settings.kind === "flat") return () => 0;
  if (settings.kind === "slope") {
    const grade = sin(toRadians(settings.angle)) / cos(toRadians(settings.angle));
    return (x) => x * grade;
  }
  const random = createRandom(seed, "terrain");
  const noise = createNoise2D(() => random.between(0, 1));
  const { height, wavelength, ridges } = settings;
  return (x, z) => {
    const broad = noise(x / wavelength + 0.4, z / wavelength + 0.7);
    const fine = noise((2.3 * x) / wavelength + 17, (2.3 * z) / wavelength);
    const raised = ridges.reduce((sum, ridge) => sum + ridgeHeight(ridge, x, z), 0);
    return height * (0.85 * broad + 0.15 * fine) + raised * (1 + 0.12 * fine);
  };
}
