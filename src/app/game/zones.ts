import { headingOf, quat } from "../../math/quat.ts";
import { TAU, toRadians } from "../../math/scalar.ts";
import type { InterpolatedFrame } from "../../protocol/interpolated-frame.ts";
import type { Scene } from "../../protocol/scene.ts";
import type { Pen } from "../../view/overlay/pen.ts";
import { DANGER, isEnemy, visibleTanks } from "./cues.ts";

/** Metres drawn of the arc of a gun that has no range of its own. */
const USUAL_RANGE = 150;
/** Metres along the ground from one dash of an outline to the next. */
const DASH = 5;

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

/** A closed line round a zone, as [x, z], with points about `step` metres apart. */
export function borderOf({ x, z, radius, from, to }: Zone, step: number): [number, number][] {
  const spot = (heading: number, metres: number): [number, number] => [
    x + metres * Math.sin(heading),
    z + metres * Math.cos(heading),
  ];
  const along = (length: number): number[] => {
    const count = Math.min(Math.ceil(length / step), 200) || 1;
    return Array.from({ length: count + 1 }, (_, index) => index / count);
  };
  const rim = along(radius * (to - from)).map((part) => spot(from + part * (to - from), radius));
  if (to - from >= TAU) return rim;
  const side = along(radius).slice(0, -1);
  return [
    ...side.map((part) => spot(from, part * radius)),
    ...rim,
    ...side.reverse().map((part) => spot(to, part * radius)),
  ];
}

export function drawZones(pen: Pen, zones: Zone[]): void {
  for (const zone of zones) {
    const border = borderOf(zone, DASH / 2).map((spot) => pen.onGround(...spot));
    pen.use(COLOURS[zone.kind]);
    for (let point = 0; point < border.length; point += 2) pen.line(border.slice(point, point + 2), 2.5, 0.7);
  }
}
