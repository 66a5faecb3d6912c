import * as z from "zod";
import { atan2, cos, sin } from "../../math/elementary.ts";
import { clamp, norm } from "../../math/scalar.ts";
import { TICK } from "../../protocol/rules.ts";
import { advance, type Controls, type Driver, type Pose } from "./driver.ts";

export const figureRadius = z.number().min(2).max(50_000).describe("Metres; it turns towards a greater heading");
export const figurePhase = z.number().min(0).max(1).describe("How far through its cycle it starts, 0 to 1").default(0);

/** Gives the heading and speed for each tick in turn. */
export type Figure = () => Controls;

/** Metres: the tank steers for a point this far ahead on the figure, and the figure waits if it lags by more. */
const LOOK_AHEAD = 8;
/** The route is drawn for one lap, or for this many ticks of a figure that has none. */
const OPEN_ROUTE = 3600;
const ROUTE_POINTS = 400;

/** A ghost drives the figure exactly, and the tank keeps to the ghost, so a knock does not shift the figure. */
export function followFigure(createFigure: () => Figure, start: Pose, lapSeconds: number): Driver {
  const figure = createFigure();
  const controls = createFigure()();
  const ghost = { ...start, ...controls };
  return {
    controls,
    route() {
      const preview = createFigure();
      const pen = { ...start };
      const ticks = lapSeconds < 600 ? Math.ceil(lapSeconds / TICK) : OPEN_ROUTE;
      const points: [number, number][] = [[pen.x, pen.z]];
      for (let tick = 1; tick <= ticks; tick++) {
        advance(pen, preview());
        if (tick % Math.ceil(ticks / ROUTE_POINTS) === 0 || tick === ticks) points.push([pen.x, pen.z]);
      }
      return points;
    },
    steer(pose) {
      const x = ghost.x - pose.x;
      const z = ghost.z - pose.z;
      const waits = norm(x, z) > LOOK_AHEAD;
      if (!waits) advance(ghost, figure());
      const behind = x * sin(ghost.heading) + z * cos(ghost.heading);
      const aside = x * cos(ghost.heading) - z * sin(ghost.heading);
      const heading = waits ? atan2(x, z) : ghost.heading + atan2(aside, LOOK_AHEAD);
      controls.heading = heading;
      controls.speed = waits ? Math.max(ghost.speed, 2) : ghost.speed + clamp(behind, -1, 1);
    },
  };
}
