import { clamp } from "../math/scalar.ts";
import type { InterpolatedFrame } from "../protocol/interpolated-frame.ts";
import type { Scene } from "../protocol/scene.ts";

/** The part of the map where things happen, seen from above. */
export type PlayArea = { x: number; z: number; halfX: number; halfZ: number };

/** Metres round a tank's route, and round a tank that roams with none. */
const MARGIN = 14;
const ROAMING = 130;

export function playAreaOf({ tanks, terrain, player }: Scene, first: InterpolatedFrame): PlayArea {
  if (player >= 0) return { x: 0, z: 0, halfX: terrain.size / 2, halfZ: terrain.size / 2 };
  const least = [Infinity, Infinity];
  const most = [-Infinity, -Infinity];
  for (const [tank, { route, roams }] of tanks.entries()) {
    const { x, z } = first.tankPosition(tank);
    const margin = roams ? ROAMING : MARGIN;
    for (const point of [[x, z], ...route]) {
      for (const axis of [0, 1]) {
        least[axis] = Math.min(least[axis], point[axis] - margin);
        most[axis] = Math.max(most[axis], point[axis] + margin);
      }
    }
  }
  if (tanks.length === 0) return { x: 0, z: 0, halfX: 50, halfZ: 50 };
  const [[left, near], [right, far]] = [least, most].map((corner) =>
    corner.map((metres) => clamp(metres, -terrain.size / 2, terrain.size / 2)),
  );
  return { x: (left + right) / 2, z: (near + far) / 2, halfX: (right - left) / 2, halfZ: (far - near) / 2 };
}

/** The highest that any flyer starts or is routed; −Infinity with none. */
export function highestFlight({ tanks }: Scene, first: InterpolatedFrame): number {
  return tanks
    .flatMap(({ flying, routeHeights }, tank) => (flying ? [first.tankPosition(tank).y, ...routeHeights] : []))
    .reduce((highest, height) => Math.max(highest, height), -Infinity);
}
