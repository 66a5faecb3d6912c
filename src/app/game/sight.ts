import { positionAt } from "../../ballistics/index.ts";
import { headingOf, quat } from "../../math/quat.ts";
import { distance } from "../../math/vec3.ts";
import type { InterpolatedFrame } from "../../protocol/interpolated-frame.ts";
import type { Pen } from "../../view/overlay/pen.ts";
import type { SceneRenderer } from "../../view/scene-renderer.ts";
import { SIGHT_FAULTS } from "./wording.ts";

/** What is drawn of the enemy's future: its path, and where on it to aim. */
export type Assists = { path: boolean; lead: boolean };

const COLOURS = {
  free: "#ffffff",
  freeOnSnow: "#33405c",
  snapped: "#ffd23f",
  fault: "#ff6b5e",
  lead: "#5ff2c0",
  hull: "#5cb8ff",
};
const ARC_DOTS = 26;

/** A chevron on the ground, since the camera seldom looks the way that the hull points. */
function drawHeading(pen: Pen, snapshot: InterpolatedFrame, tank: number): void {
  const { x, z } = snapshot.tankPosition(tank);
  const heading = headingOf(snapshot.tankRotation(tank, quat()));
  const spot = (turn: number, metres: number) =>
    pen.onGround(x + metres * Math.sin(heading + turn), z + metres * Math.cos(heading + turn));
  pen.use(COLOURS.hull).line([spot(-0.26, 5.6), spot(0, 7), spot(0.26, 5.6)], 3.5, 0.9);
}

/** The player's arc and reticle. */
export function drawSight(
  { topPen: pen, pen: groundPen, scene }: SceneRenderer,
  snapshot: InterpolatedFrame,
  assists: Assists,
): void {
  if (!snapshot.frame.player || snapshot.health(scene.player) === 0) return;
  const { sight, weapon, weapons } = snapshot.frame.player;
  const { shot, fault, blockedAt, pointsAt, path, lead, snapped } = sight;
  const { splash, homes } = scene.tanks[scene.player].weapons[weapon];
  const free = scene.landscape === "snow" ? COLOURS.freeOnSnow : COLOURS.free;
  drawHeading(groundPen, snapshot, scene.player);
  if (assists.path) for (const point of path) pen.use(snapped ? COLOURS.snapped : free).dot(point, 3.5, 0.7);
  if (assists.lead && lead && !homes) {
    pen.use(COLOURS.lead).ring(lead, 3.4, 3);
    pen.dot(lead, 9);
  }
  if (!shot) return;

  const { loaded, ammo } = weapons[weapon];
  const radius = Math.max(3, splash);
  pen.use(fault ? COLOURS.fault : snapped ? COLOURS.snapped : free);
  for (let dot = 1; dot <= ARC_DOTS; dot++)
    pen.dot(positionAt(shot, (shot.time * dot) / ARC_DOTS), 5.5, loaded === 1 ? 1 : 0.65);
  pen.ring(shot.point, radius, 2, 0.8);
  pen.ring(shot.point, radius, 3.5, 1, loaded);
  if (blockedAt) pen.cross(blockedAt, 0.9, 3);
  const reading = `${shot.time.toFixed(1)} s · ${Math.round(distance(shot.start, shot.point))} m`;
  // Labels are on dark plates, whatever the ground.
  if (!fault && !snapped) pen.use(COLOURS.free);
  pen.label(
    shot.point,
    ammo === 0 ? "Empty" : fault ? SIGHT_FAULTS[fault] : homes ? `Locked · ${reading}` : reading,
    "below",
  );
  if (pointsAt && distance(pointsAt, shot.point) > 1.5) pen.use(COLOURS.hull).ring(pointsAt, 1.6, 2.5);
}
