import { positionAt } from "../../../ballistics/index.ts";
import { blockedBy, SIGHT_FAULTS } from "../../../game/wording.ts";
import { headingOf, quat } from "../../../math/quat.ts";
import { distance, type Vec3 } from "../../../math/vec3.ts";
import type { InterpolatedFrame } from "../../../protocol/interpolated-frame.ts";
import type { Pen } from "../../../view/overlay/pen.ts";
import type { SceneRenderer } from "../../../view/scene-renderer.ts";

/** What is drawn of the enemy's future: its path, and where on it to aim. */
export type Assists = { path: boolean; lead: boolean };

const COLOURS = {
  free: "#ffffff",
  freeOnSnow: "#33405c",
  snapped: "#ffd23f",
  snappedOnSnow: "#c77700",
  fault: "#ff6b5e",
  lead: "#5ff2c0",
  hull: "#5cb8ff",
};
const ARC_DOTS = 26;
/** Metres: the ring of a weapon with no blast, and the height above the ground from which a ring is in the air. */
const PLAIN_RING = 3;
const ALOFT = 3;

const levelDistance = (a: Vec3, b: Vec3): number => Math.hypot(a.x - b.x, a.z - b.z);

/** A chevron on the ground, since the camera seldom looks the way that the hull points. */
function drawHeading(pen: Pen, snapshot: InterpolatedFrame, tank: number): void {
  const { x, z } = snapshot.tankPosition(tank);
  const heading = headingOf(snapshot.tankRotation(tank, quat()));
  const spot = (turn: number, metres: number) =>
    pen.onGround(x + metres * Math.sin(heading + turn), z + metres * Math.cos(heading + turn));
  pen.use(COLOURS.hull).line([spot(-0.26, 5.6), spot(0, 7), spot(0.26, 5.6)], 3.5, 0.9);
}

/** The player's arc and reticle. */
export function drawSight(renderer: SceneRenderer, snapshot: InterpolatedFrame, assists: Assists): void {
  const { topPen: pen, pen: groundPen, scene, camera } = renderer;
  if (!snapshot.frame.player || snapshot.health(scene.player) === 0) return;
  const { sight, weapon, weapons } = snapshot.frame.player;
  const { shot, fault, blockedAt, burstAt, pointsAt, path, lead, snapped, holdsFire } = sight;
  const { splash, homes } = scene.tanks[scene.player].weapons[weapon];
  const free = scene.landscape === "snow" ? COLOURS.freeOnSnow : COLOURS.free;
  const taken = scene.landscape === "snow" ? COLOURS.snappedOnSnow : COLOURS.snapped;
  /** It lies on the ground, or in the air faces the camera. */
  const ring = (point: Vec3, radius: number, width: number, alpha = 1, fraction = 1): void => {
    if (point.y - pen.onGround(point.x, point.z).y < ALOFT) pen.ring(point, radius, width, alpha, fraction);
    else pen.halo(point, camera.position, radius, width, alpha, fraction);
  };
  drawHeading(groundPen, snapshot, scene.player);
  if (assists.path) for (const point of path) pen.use(snapped ? taken : free).dot(point, 3.5, 0.7);
  if (assists.lead && lead && !homes) {
    pen.use(COLOURS.lead).dot(lead, 9);
    ring(lead, 3.4, 3);
  }
  if (!shot) return;

  const { loaded, ammo } = weapons[weapon];
  pen.use(fault ? COLOURS.fault : snapped ? taken : free);
  const blockedAfter = blockedAt ? levelDistance(shot.start, blockedAt) : Infinity;
  for (let dot = 1; dot <= ARC_DOTS; dot++) {
    const point = positionAt(shot, (shot.time * dot) / ARC_DOTS);
    if (levelDistance(shot.start, point) > blockedAfter) pen.dot(point, 3, 0.35);
    else pen.dot(point, 5.5, loaded === 1 ? 1 : 0.65);
  }
  // A flat shot through a hull's height flies on, so its ring may stand well beyond the point aimed at.
  const burst = splash > 0 && !homes ? (burstAt ?? shot.point) : shot.point;
  const radius = splash || PLAIN_RING;
  ring(burst, radius, 2, 0.8);
  ring(burst, radius, 3.5, 1, loaded);
  if (distance(burst, shot.point) > 1) pen.halo(shot.point, camera.position, 1, 2.5);
  if (blockedAt) pen.cross(blockedAt, 1.4, 4);
  const reading = `${shot.time.toFixed(1)} s · ${Math.round(distance(shot.start, shot.point))} m`;
  // Labels are on dark plates, whatever the ground.
  if (!fault && !snapped) pen.use(COLOURS.free);
  const words = fault === "blocked" && blockedAt ? blockedBy(scene, snapshot, blockedAt) : fault && SIGHT_FAULTS[fault];
  const warning = holdsFire ? `${words} · will not fire` : words;
  pen.label(shot.point, ammo === 0 ? "Empty" : (warning ?? (homes ? `Locked · ${reading}` : reading)), "below");
  pen.use(COLOURS.hull);
  if (pointsAt && distance(pointsAt, shot.point) > 1.5) ring(pointsAt, 1.6, 2.5);
}
