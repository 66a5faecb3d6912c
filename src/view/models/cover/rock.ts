import { type Vec3, vec3 } from "../../../math/vec3.ts";
import { mix, shade } from "../../colour.ts";
import { hash01 } from "../../hash.ts";
import { RECTANGLE } from "../mesh-builder.ts";
import { divide, type Site } from "./site.ts";

/** Metres: how thick a bed of rock is, and how wide a buttress. */
const BED = 2.3;
const BUTTRESS = 3.2;
/** Metres by which a face may stand back from its box, at most. */
const DEEPEST = 1.3;

/** A crag of level beds. Their heights and colours are the world's, so boxes side by side make one cliff. */
export function rock({ builder, length, width, height, floor, colour, palette, landscape, roll }: Site): void {
  const depth = Math.min(DEEPEST, 0.16 * width, 0.3 * height);
  // Round the box: each column's place, its way inwards, and how far back it stands.
  const columns = RECTANGLE.flatMap(([x, z], side) => {
    const [toX, toZ] = RECTANGLE[(side + 1) % 4];
    const count = Math.max(2, divide(side % 2 ? width : length, BUTTRESS, 18).middles.length);
    return Array.from({ length: count }, (_, step) => {
      const part = step === 0 ? 0 : (step + roll(-0.25, 0.25)) / count;
      const inwards = step === 0 ? [-x, -z] : [(z - toZ) / 2, (toX - x) / 2];
      const back = step === 0 ? roll(0.4, 0.6) : step % 2 ? roll(0, 0.15) : roll(0.1, 0.6);
      return { x: ((x + (toX - x) * part) * length) / 2, z: ((z + (toZ - z) * part) * width) / 2, inwards, back };
    });
  });
  const ring = (y: number, back: number, rough: number): Vec3[] =>
    columns.map(({ x, z, inwards, back: own }) => {
      const metres = depth * Math.max(0, own + back + roll(-0.14, 0.14));
      return vec3(x + inwards[0] * metres, y - roll(0, rough), z + inwards[1] * metres);
    });

  const thickness = BED * Math.ceil(height / BED / 12);
  const brow = height - 0.45 * depth;
  const beds: number[] = [];
  for (let bed = Math.ceil((floor + 0.8) / thickness); bed * thickness < floor + brow - 1.2; bed++) beds.push(bed);
  const ledged = beds.map((bed) => {
    const y = bed * thickness - floor;
    return ring(y, (0.25 * y) / height + 0.3 * hash01(bed, 1) - 0.15, 0.5);
  });
  const rings = [ring(0, -0.6, 0), ...ledged, ring(brow, 0.2, 0.7 * depth), ring(height, 1.1, 0.3 * depth)];
  const first = Math.ceil((floor + 0.8) / thickness);
  builder.skin(rings, (index) => {
    if (index === rings.length - 2) return shade(mix(colour, palette.rockTop, roll(0.3, 1.5)), roll(0.92, 1));
    const bed = first + index;
    return shade(mix(colour, palette.dust, bed % 3 === 0 ? 0.3 : 0), (0.8 + 0.22 * hash01(bed, 2)) * roll(0.94, 1.04));
  });

  const top = rings[rings.length - 1];
  const inner = top.map(({ x, z }) => vec3(x * roll(0.4, 0.65), height + roll(-0.25, 0.1), z * roll(0.4, 0.65)));
  const summit = top.map(() => vec3(0, height, 0));
  builder.skin([top, inner, summit], () => shade(palette.rockTop, roll(0.93, 1.02)));
  for (let boulder = 0; boulder < Math.min((length * width) / 60, 9); boulder++) {
    const size = depth * roll(0.9, 1.7);
    const paint = landscape !== "snow" && roll() < 0.4 ? palette.bush : shade(colour, roll(0.85, 1.05));
    builder.lump(paint, size, [roll(-0.3, 0.3) * length, height - 0.18 * size, roll(-0.3, 0.3) * width], 5);
  }
}
