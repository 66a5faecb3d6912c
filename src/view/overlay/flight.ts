import { type Vec3, vec3 } from "../../math/vec3.ts";
import { findShell, type Moment } from "../../protocol/moment.ts";
import type { Layer } from "./layer.ts";

/** Seconds that a landed shell's trail and miss stay up. */
const LINGERS = 2.5;
const TICKS_PER_POINT = 4;
const MOST_TRAILS = 24;

/** A shell's positions in past frames, from `end` at `tick` back towards the muzzle. */
function flownPath({ reel }: Moment, shell: number, end: Vec3, tick: number): Vec3[] {
  const points = [end];
  for (let then = Math.ceil(tick) - 1; then >= reel.earliest.tick; then--) {
    const point = findShell(reel.at(then), shell, vec3());
    if (!point) break;
    if (then % TICKS_PER_POINT === 0 || !findShell(reel.at(then - 1), shell, vec3())) points.push(point);
  }
  return points;
}

export const trailLayer: Layer = {
  id: "trail",
  name: "Flown trail",
  meaning: "Where Havok really took each shell.",
  colour: "#58c8ff",
  swatch: "line",
  draw(pen, { moment, gunner }) {
    let trails = 0;
    moment.eachShell((shell, shooter) => {
      const end = shooter === gunner && trails++ < MOST_TRAILS && moment.shellPosition(shell, vec3());
      if (end) pen.line(flownPath(moment, shell, end, moment.time), 2);
    });
    moment.reel.recall(moment.time, LINGERS, (event, age, tick) => {
      if (event.kind !== "impact" || event.shooter !== gunner || trails++ >= MOST_TRAILS) return;
      pen.line(flownPath(moment, event.shell, event.point, tick), 2, 1 - age / LINGERS);
    });
  },
};

export const missLayer: Layer = {
  id: "miss",
  name: "Miss distance",
  meaning: "The gap between shell and hull where they came closest.",
  colour: "#ff6b5e",
  swatch: "dots",
  draw(pen, { moment, gunner }) {
    let shown = 0;
    moment.reel.recall(moment.time, LINGERS, (event, age) => {
      if (event.kind !== "impact" || event.shooter !== gunner || shown++ >= 2) return;
      const { miss, point } = event;
      if (!miss) {
        if (age < 1) pen.use("#b6f56a").label(point, "Hit");
        return;
      }
      pen.use(this.colour).line([miss.shell, miss.hull], 3);
      pen.dot(miss.shell, 8);
      pen.dot(miss.hull, 8);
      pen.label(miss.shell, `Missed by ${miss.distance.toFixed(miss.distance < 1 ? 2 : 1)} m`);
    });
  },
};
