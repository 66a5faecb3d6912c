import { distance, type Vec3 } from "../../math/vec3.ts";
import type { Plan } from "../../protocol/plan.ts";
import { mix, type Rgb, rgb } from "../colour.ts";

type Marks = Plan["marks"];

/** A square of a heat map: its least x and z, and the heat at its corners, in the order of `CORNERS`. */
export type HeatTile = { x: number; z: number; side: number; heats: number[] };

/** Steps along x and z. */
export const CORNERS = [
  [0, 0],
  [1, 0],
  [0, 1],
  [1, 1],
];

/** From the least likely to the most. They grow lighter, so the order shows without colour vision. */
export const HEAT_COLOURS = ["#3b1c8c", "#8f2a9c", "#dc4468", "#fb9237", "#fdf08a"];
const RAMP = HEAT_COLOURS.map(rgb);

/** Tiles from a mark to the edge of its patch. */
const STEPS = 6;
/** A grid point's key is its column times this, plus its row. */
const COLUMN = 2 ** 20;

/** The part of a mark's weight that counts at a squared distance from it, where its patch ends at 1. */
function falloff(squared: number): number {
  return squared < 1 ? (1 - squared) ** 2 : 0;
}

/** Each mark warms the ground within `reach` metres. The hottest point has a heat of 1, and cold ground has no tile. */
export function heatTiles(marks: Marks, reach: number): HeatTile[] {
  const side = reach / STEPS;
  const sums = new Map<number, number>();
  let most = 0;
  for (const { point, weight } of marks) {
    const [x, z] = [point.x / side, point.z / side];
    for (let across = -STEPS; across <= STEPS; across++) {
      for (let along = -STEPS; along <= STEPS; along++) {
        const [column, row] = [Math.floor(x) + across, Math.floor(z) + along];
        const key = column * COLUMN + row;
        const sum = (sums.get(key) ?? 0) + weight * falloff(((column - x) ** 2 + (row - z) ** 2) / STEPS ** 2);
        sums.set(key, sum);
        most = Math.max(most, sum);
      }
    }
  }
  const tiles: HeatTile[] = [];
  for (const key of sums.keys()) {
    const heats = CORNERS.map(([across, along]) => (sums.get(key + across * COLUMN + along) ?? 0) / most);
    const column = Math.round(key / COLUMN);
    if (heats.some((heat) => heat > 0))
      tiles.push({ x: column * side, z: (key - column * COLUMN) * side, side, heats });
  }
  return tiles;
}

/** The heat at each mark, in three dimensions, coldest first. The hottest has 1. */
export function heatOfMarks(marks: Marks, reach: number): { point: Vec3; heat: number }[] {
  const sums = marks.map(({ point }) =>
    marks.reduce((sum, other) => sum + other.weight * falloff((distance(point, other.point) / reach) ** 2), 0),
  );
  const most = Math.max(...sums) || 1;
  return marks.map(({ point }, index) => ({ point, heat: sums[index] / most })).sort((a, b) => a.heat - b.heat);
}

export function heatColour(heat: number): Rgb {
  const place = heat * (RAMP.length - 1);
  return mix(RAMP[Math.floor(place)], RAMP[Math.ceil(place)], place % 1);
}
