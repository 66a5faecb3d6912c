import { levelDistanceToSegment } from "../../math/box.ts";
import type { Vec3 } from "../../math/vec3.ts";
import type { ObstacleLook, Road, Scene } from "../../protocol/scene.ts";
import { drawnWaters, metresFromWater } from "./waters.ts";

/** Metres of trodden ground or paving round each kind of obstacle. */
export const YARDS: Record<ObstacleLook, number> = {
  wall: 0.8,
  house: 3.5,
  tower: 3,
  rock: 3,
  container: 4,
  crates: 1.6,
  silo: 4,
  bunker: 3,
};
const CONVOY_ROAD = { width: 7, most: 4, mostBends: 16 };
/** Metres that a road runs on beyond the map's edge. */
const RUN_ON = 70;

/** A scene's roads, or if it has none, those that its convoys take. One that ends at the map's edge runs on past it. */
export function roadsOf({ roads, tanks, terrain }: Scene): Road[] {
  const routes = new Map(tanks.filter(({ hauls }) => hauls).map(({ route }) => [String(route.at(-1)), route]));
  const ofConvoys = [...routes.values()]
    .slice(0, CONVOY_ROAD.most)
    .map((route) => ({ points: route.slice(0, CONVOY_ROAD.mostBends), width: CONVOY_ROAD.width }));
  const beyond = (end: Road["points"][number]): Road["points"] => {
    const [x, z] = end.map((metres) => (Math.abs(metres) > terrain.size / 2 - 3 ? Math.sign(metres) : 0));
    return x || z ? [[end[0] + RUN_ON * x, end[1] + RUN_ON * z]] : [];
  };
  return (roads.length > 0 ? roads : ofConvoys)
    .filter(({ points }) => points.length > 1)
    .map(({ points, width }) => ({
      points: [...beyond(points[0]), ...points, ...beyond(points[points.length - 1])],
      width,
    }));
}

/** Gives a test of whether a spot is within `margin` metres of water, a road or an obstacle's yard, where nothing grows. */
export function clearingsOf(scene: Scene): (spot: Vec3, margin: number) => boolean {
  const [roads, waters] = [roadsOf(scene), drawnWaters(scene)];
  return ({ x, z }, margin) =>
    metresFromWater(waters, x, z) < margin + 0.3 ||
    scene.obstacles.some(
      ({ center, size, look }) =>
        Math.max(Math.abs(x - center.x) - size.x / 2, Math.abs(z - center.z) - size.z / 2) < margin + YARDS[look],
    ) ||
    roads.some(({ points, width }) =>
      points.some((to, leg) => leg > 0 && levelDistanceToSegment(x, z, points[leg - 1], to) < width / 2 + margin),
    );
}
