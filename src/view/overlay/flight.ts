import { type Vec3, vec3 } from "../../math/vec3.ts";
import { findShell, type InterpolatedFrame } from "../../protocol/interpolated-frame.ts";
import type { OverlayLayer } from "./layer.ts";

/** Seconds that a landed shell's trail and miss stay up. */
const LINGERS = 2.5;
const TICKS_PER_POINT = 4;
const MOST_TRAILS = 24;

/** A shell's positions in past frames, from `end` at `tick` back towards the muzzle. */
function flownPath({ frameHistory }: InterpolatedFrame, shell: number, end: Vec3, tick: number): Vec3[] {
  const points = [end];
  for (let then = Math.ceil(tick) - 1; then >= frameHistory.earliest.tick; then--) {
    const point = findShell(frameHistory.at(then), shell, vec3());
    if (!point) break;
    if (then % TICKS_PER_POINT === 0 || !findShell(frameHistory.at(then - 1), shell, vec3())) points.push(point);
  }
  return points;
}

export const trailLayer: OverlayLayer = {
  id: "trail",
  name: "Flown trail",
  meaning: "Where Havok really took each shell.",
  colour: "#58c8ff",
  swatch: "line",
  draw(pen, { snapshot, gunner }) {
    let trails = 0;
    snapshot.eachShell((shell, shooter) => {
      const end = shooter === gunner && trails++ < MOST_TRAILS && snapshot.shellPosition(shell, vec3());
      if (end) pen.line(flownPath(snapshot, shell, end, snapshot.time), 2);
    });
    snapshot.frameHistory.recall(snapshot.time, LINGERS, (event, age, tick) => {
      if (event.kind !== "impact" || event.shooter !== gunner || trails++ >= MOST_TRAILS) return;
      pen.line(flownPath(snapshot, event.shell, event.point, tick), 2, 1 - age / LINGERS);
    });
  },
};

export const missLayer: OverlayLayer = {
  id: "miss",
  name: "Miss distance",
  meaning: "The gap between shell and hull where they came closest.",
  colour: "#ff6b5e",
  swatch: "dots",
  draw(pen, { snapshot, gunner }) {
    let shown = 0;
    snapshot.frameHistory.recall(snapshot.time, LINGERS, (event, age) => {
      if (event.kind !== "impact" || event.shooter !== gunner || shown++ >= 2) return;
      const { miss, point, struck } = event;
      if (!miss) {
        const word = struck === "tank" ? "Hit" : struck === "shell" ? "Shot down" : null;
        if (word && age < 1) pen.use("#b6f56a").label(point, word);
        return;
      }
      pen.use(this.colour).line([miss.shell, miss.hull], 3);
      pen.dot(miss.shell, 8);
      pen.dot(miss.hull, 8);
      pen.label(miss.shell, `Missed by ${miss.distance.toFixed(miss.distance < 1 ? 2 : 1)} m`);
    });
  },
};
