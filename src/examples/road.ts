import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { pathAlong } from "deflection";

export const ROAD_WIDTH = 3;

/** The road's corners. Its legs are short, so a creep often turns while a shell is in the air. */
// biome-ignore format: x and z, a row for each stretch
export const CORNERS = [
  [-45, 19], [-36, 19], [-36, 11], [-28, 11], [-28, 19], [-20, 19], [-20, 11], [-12, 11], [-12, 3], [-20, 3], [-20, -3],
  [-28, -3], [-28, -11], [-20, -11], [-20, -19], [-12, -19], [-12, -11], [-4, -11], [-4, -19], [4, -19], [4, -11],
  [12, -11], [12, -3], [4, -3], [4, 5], [12, 5], [12, 13], [4, 13], [4, 20], [20, 20], [20, 13], [28, 13], [28, 5],
  [36, 5], [36, -3], [28, -3], [28, -11], [36, -11], [36, -17],
].map(([x, z]) => new Vector3(x, 0, z));

/** Each runs along x or along z. */
export const LEGS = CORNERS.slice(1).map((to, index) => ({
  centre: Vector3.Center(CORNERS[index], to),
  width: Math.abs(to.x - CORNERS[index].x),
  depth: Math.abs(to.z - CORNERS[index].z),
}));

export const ROAD_LENGTH = LEGS.reduce((sum, { width, depth }) => sum + width + depth, 0);

/** Puts in its second argument the point that is so many metres along the road. */
export const alongRoad = pathAlong({ waypoints: CORNERS, speed: 1 });

/** Whether a square that reaches `margin` metres from a point touches the road. */
export function touchesRoad({ x, z }: Vector3, margin: number): boolean {
  const reach = ROAD_WIDTH / 2 + margin;
  return LEGS.some(
    ({ centre, width, depth }) =>
      Math.abs(x - centre.x) < width / 2 + reach && Math.abs(z - centre.z) < depth / 2 + reach,
  );
}
