import { headingOf, quat } from "../../../math/quat.ts";
import { clamp, TAU, toRadians } from "../../../math/scalar.ts";
import type { Vec3 } from "../../../math/vec3.ts";
import type { InterpolatedFrame } from "../../../protocol/interpolated-frame.ts";
import type { Scene } from "../../../protocol/scene.ts";
import { isEnemy } from "../../../protocol/scene.ts";
import { DANGER } from "../../../view/effects/colours.ts";
import type { Pen } from "../../../view/overlay/pen.ts";
import { visibleTanks } from "./cues.ts";

/** Metres drawn of the arc of a gun that has no range of its own. */
const USUAL_RANGE = 150;
/** Metres along the ground between the points of a line, so that it follows the hills. */
const STEP = 3.5;

const COLOURS = { arc: DANGER, defence: "#ffa64d", sight: "#8fd0ff" };

/** Ground that a unit covers: a casemate's arc, point defence's reach or what a spotter sees. Headings are in radians. */
export type Zone = {
  tank: number;
  kind: keyof typeof COLOURS;
  x: number;
  z: number;
  radius: number;
  from: number;
  to: number;
};

export function zonesOf(scene: Scene, snapshot: InterpolatedFrame): Zone[] {
  return visibleTanks(snapshot).flatMap((tank): Zone[] => {
    const { yawLimits, intercepts, spots, maxRange } = scene.tanks[tank];
    if (snapshot.health(tank) === 0 || !(yawLimits || intercepts || spots)) return [];
    const { x, z } = snapshot.tankPosition(tank);
    const heading = headingOf(snapshot.tankRotation(tank, quat()));
    const [from, to] = yawLimits?.map((degrees) => heading + toRadians(degrees)) ?? [0, TAU];
    const radius = maxRange ?? USUAL_RANGE;
    if (!isEnemy(scene, tank)) return spots ? [{ tank, kind: "sight", x, z, radius: spots, from: 0, to: TAU }] : [];
    return yawLimits || intercepts ? [{ tank, kind: intercepts ? "defence" : "arc", x, z, radius, from, to }] : [];
  });
}

/** Fractions from 0 to 1 that cut a length into pieces of about `step`. */
function cuts(length: number, step: number): number[] {
  const count = clamp(Math.ceil(length / step), 1, 200);
  return Array.from({ length: count + 1 }, (_, index) => index / count);
}

function spotIn({ x, z }: Zone, heading: number, metres: number): [number, number] {
  return [x + metres * Math.sin(heading), z + metres * Math.cos(heading)];
}

function curveOf(zone: Zone, radius: number, step: number): [number, number][] {
  const { from, to } = zone;
  return cuts(radius * (to - from), step).map((part) => spotIn(zone, from + part * (to - from), radius));
}

/** A closed line round a zone, as [x, z], with points about `step` metres apart. */
export function borderOf(zone: Zone, step: number): [number, number][] {
  const { radius, from, to } = zone;
  const curve = curveOf(zone, radius, step);
  if (to - from >= TAU) return curve;
  const side = (heading: number) => cuts(radius, step).map((part) => spotIn(zone, heading, part * radius));
  return [...side(from).slice(0, -1), ...curve, ...side(to).reverse().slice(1)];
}

/** What a spotter sees is outlined in dashes. Danger has a solid line, with fainter ones inside to show which side is which. */
export function drawZones(pen: Pen, zones: Zone[]): void {
  const onGround = (spots: [number, number][]): Vec3[] => spots.map((spot) => pen.onGround(...spot));
  for (const zone of zones) {
    const border = onGround(borderOf(zone, STEP));
    pen.use(COLOURS[zone.kind]);
    if (zone.kind === "sight") {
      for (let point = 0; point < border.length; point += 2) pen.line(border.slice(point, point + 2), 2, 0.7);
      continue;
    }
    pen.line(border, 2.5, 0.8);
    const parts = zone.kind === "arc" ? [0.15, 0.3, 0.45, 0.6, 0.75, 0.9] : [0.95];
    for (const part of parts) pen.line(onGround(curveOf(zone, part * zone.radius, STEP)), 2, 0.4);
  }
}
