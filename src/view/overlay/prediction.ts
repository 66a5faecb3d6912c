import { distance, length, lerp, type Vec3, vec3, ZERO } from "../../math/vec3.ts";
import { TANK } from "../../protocol/rules.ts";
import { HEAT_COLOURS } from "./heat.ts";
import type { OverlayLayer } from "./layer.ts";

export const pathLayer: OverlayLayer = {
  id: "path",
  name: "Predicted path",
  meaning: "Where the gunner expects its target to drive while the shell flies.",
  colour: "#ff8ae2",
  swatch: "line",
  draw(pen, { plan }) {
    pen.line(plan?.path ?? [], 3.5);
  },
};

export const candidatesLayer: OverlayLayer = {
  id: "candidates",
  name: "Candidates",
  meaning: "Each guess that auto scored, and the lines that your own predictor draws.",
  colour: "#c9b3ff",
  swatch: "ring",
  draw(pen, { scene, plan }) {
    for (const line of plan?.lines ?? []) pen.line(line, 2);
    if (!plan) return;
    const best = plan.candidates.find(({ chosen }) => chosen);
    const near = length(scene.tanks[plan.target]?.size ?? ZERO) / 2;
    for (const { point, predictor, score, chosen } of plan.candidates) {
      pen.ringUnit(point, plan.target, chosen ? 3 : 2, chosen ? 0.67 : 0.42);
      // Guesses that agree with the chosen one would only pile their labels on it.
      if (chosen || !best || distance(point, best.point) > near)
        pen.label(point, score === null ? predictor : `${predictor} ${Math.round(score * 100)}%`);
    }
  },
};

export const heatLayer: OverlayLayer = {
  id: "heat",
  name: "Where it may be",
  meaning: "Where the gunner thinks that its target may be when the shell arrives: from violet, unlikely, to yellow.",
  colour: "#ffffff",
  swatch: HEAT_COLOURS,
  draw(pen, { scene, plan }) {
    if (!plan) return;
    const target = scene.tanks[plan.target];
    // A shell catches the outcomes that lie within about this of its aim.
    const reach = target ? length(target.size) / 2 : TANK.radius;
    const isOnGround = target?.flying === false;
    if (isOnGround) pen.heatMap(plan.marks, reach);
    else pen.heatCloud(plan.marks, reach);
    for (const { point, weight } of plan.marks)
      pen.dot(isOnGround ? pen.onGround(point.x, point.z) : point, 1.5 + 2 * Math.sqrt(weight), 0.6);
  },
};

/** Metres between dashes, and the most dashes drawn in all. */
const ROUTE_DASH = 3;
const MOST_DASHES = 4000;

export const routeLayer: OverlayLayer = {
  id: "route",
  name: "Patrol route",
  meaning: "The route that each driver follows. No gunner can see it.",
  colour: "#dcf3ff",
  swatch: "dashes",
  draw(pen, { scene, snapshot }) {
    let dashes = 0;
    for (const [tank, { route, routeHeights }] of scene.tanks.entries()) {
      if (snapshot.health(tank) === 0) continue;
      let travelled = 0;
      for (let leg = 1; leg < route.length && dashes < MOST_DASHES; leg++) {
        // A shuttle's way back would fill the gaps of its way out.
        if (leg === 2 && route.length === 3) break;
        const [from, to] = [leg - 1, leg].map((corner) =>
          vec3(route[corner][0], routeHeights[corner] ?? 0, route[corner][1]),
        );
        const span = distance(from, to);
        const along = (metres: number): Vec3 => {
          const point = lerp(vec3(), from, to, metres / span);
          return routeHeights.length > 0 ? point : pen.onGround(point.x, point.z);
        };
        for (let start = -(travelled % ROUTE_DASH); start < span && dashes++ < MOST_DASHES; start += ROUTE_DASH) {
          const end = Math.min(start + ROUTE_DASH / 2, span);
          if (end > 0) pen.line([along(Math.max(start, 0)), along(end)], 1.8, 0.75);
        }
        travelled += span;
      }
      if (route.length >= 50) continue;
      for (const [corner, [x, z]] of route.entries()) {
        if (corner === 0) continue;
        if (routeHeights.length > 0) pen.dot(vec3(x, routeHeights[corner], z), 6, 0.8);
        else pen.ring(pen.onGround(x, z), 1.2, 1.8, 0.8);
      }
    }
  },
};
