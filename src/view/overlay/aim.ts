import { HOLD_REASONS } from "../../gunner/hold.ts";
import { addScaled, distance, lerp, vec3 } from "../../math/vec3.ts";
import { isRoutine } from "../../protocol/plan.ts";
import type { OverlayLayer } from "./layer.ts";

const BLOCKED = "#ff6b5e";

export const arcLayer: OverlayLayer = {
  id: "arc",
  name: "Predicted arc",
  meaning: "The flight that the gunner plans. It turns red where something is in the way.",
  colour: "#ffd23f",
  swatch: "line",
  draw(pen, { snapshot, gunner }) {
    for (const { tank, shot, blockedAt, hold } of snapshot.frame.plans) {
      if (!shot) continue;
      const followed = tank === gunner;
      pen.use(blockedAt ? BLOCKED : this.colour).arc(shot, followed ? 3.5 : 2.2, followed ? 1 : 0.85);
      if (!followed || !hold || isRoutine(hold)) continue;
      if (blockedAt) pen.cross(blockedAt, 0.8, 3);
      pen.label(blockedAt ?? shot.start, HOLD_REASONS[hold]);
    }
  },
};

export const aimLineLayer: OverlayLayer = {
  id: "aim-line",
  name: "Gravity-free aim",
  meaning: "The straight line from the muzzle to the intercept: the shot, were there no gravity.",
  colour: "#ffffff",
  swatch: "dashes",
  draw(pen, { plan }) {
    if (plan?.shot) pen.dashes(plan.shot.start, plan.shot.point, 3, 2, 0.95);
  },
};

/** The velocities are drawn as the distances that they cover in this fraction of the flight. */
const LIFT_SCALE = 0.3;

export const liftLayer: OverlayLayer = {
  id: "lift",
  name: "Added lift",
  meaning: "The speed added to the gravity-free shot, which gravity takes back by the time of impact.",
  colour: "#5ff2c0",
  swatch: "line",
  draw(pen, { plan }) {
    if (!plan?.shot || plan.shot.time === 0) return;
    const { start, point, velocity, time } = plan.shot;
    const onAimLine = lerp(vec3(), start, point, LIFT_SCALE);
    const lifted = addScaled(vec3(), start, velocity, time * LIFT_SCALE);
    pen.line([start, lifted], 1.2, 0.8);
    pen.arrow(onAimLine, lifted, 1.6, 3);
    pen.label(lifted, `+${(distance(onAimLine, lifted) / (time * LIFT_SCALE)).toFixed(1)} m/s lift`);
  },
};

export const interceptLayer: OverlayLayer = {
  id: "intercept",
  name: "Intercept",
  meaning: "Where shell and target should meet, and after how long a flight.",
  colour: "#ff9d42",
  swatch: "ring",
  draw(pen, { plan }) {
    if (!plan?.shot) return;
    const { point, time, delay } = plan.shot;
    pen.ringUnit(point, plan.target, 3);
    pen.line([pen.onGround(point.x, point.z), point], 2);
    pen.dot(point, 9);
    pen.label(point, `${time.toFixed(2)} s flight${delay > 0.05 ? `, after a ${delay.toFixed(1)} s turn` : ""}`);
  },
};
