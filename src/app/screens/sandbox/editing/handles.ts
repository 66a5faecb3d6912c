import { type Vec3, vec3 } from "../../../../math/vec3.ts";
import type { Box } from "../../../../protocol/scene.ts";
import type { Scenario } from "../../../../scenario/schema.ts";
import { heightOf, type Place, spotOf } from "../../../../sim/place.ts";
import { heightAt } from "../../../../terrain/terrain.ts";
import type { Pen } from "../../../../view/overlay/pen.ts";
import { boxAround, boxUnder } from "../../../../view/picking.ts";
import type { SceneRenderer } from "../../../../view/scene-renderer.ts";
import type { Stage } from "../../../../view/stage.ts";
import type { Playback } from "../../../workers/playback.ts";
import { type SceneItem, waypointsOf } from "./edits.ts";

/** Pixels within which the pointer takes a waypoint or a distant tank. */
const GRIP = 13;
const MOST_WAYPOINTS = 400;
const MOST_ABSENT = 100;
const COLOURS = { selected: "#ffffff", waypoint: "#dcf3ff", absent: "#ff8577" };

/** A piece under the pointer, and the metres above the ground at which it is held. */
export type Grip = { piece: SceneItem; height: number };

function pointOf({ pen }: SceneRenderer, place: Place): Vec3 {
  const [{ x, z }, y] = [spotOf(place), heightOf(place)];
  return y === undefined ? pen.onGround(x, z) : vec3(x, y, z);
}

function eachWaypoint(scenario: Scenario, visit: (piece: SceneItem, place: Place) => void): void {
  let count = 0;
  for (let index = 0; index < scenario.tanks.length && count < MOST_WAYPOINTS; index++) {
    for (const [waypoint, place] of waypointsOf(scenario, index).entries())
      if (count++ < MOST_WAYPOINTS) visit({ kind: "waypoint", index, waypoint }, place);
  }
}

/** The tanks that are not on the field, such as those of later waves. They are edited where they will enter. */
function absentTanks({ snapshot }: Playback, { tanks }: Scenario): number[] {
  if (tanks.every(({ wave, delay }) => wave === 1 && delay === 0)) return [];
  const present = new Set(snapshot.presentTanks());
  return [...tanks.keys()].filter((tank) => !present.has(tank)).slice(0, MOST_ABSENT);
}

function ringAround(
  pen: Pen,
  renderer: SceneRenderer,
  tank: Scenario["tanks"][number],
  at: Vec3,
  width: number,
  alpha: number,
): void {
  const radius = Math.hypot(tank.size[0], tank.size[2]) / 2 + 1.2;
  if (tank.flying) pen.halo(at, renderer.camera.position, radius, width, alpha);
  else pen.ring(at, radius, width, alpha);
}

export function drawAbsent(renderer: SceneRenderer, playback: Playback, scenario: Scenario): void {
  const { pen } = renderer;
  for (const index of absentTanks(playback, scenario)) {
    const tank = scenario.tanks[index];
    const at = pointOf(renderer, tank.position);
    ringAround(pen.use(COLOURS.absent), renderer, tank, at, 2, 0.9);
    pen.dot(at, 7);
    if (tank.flying) pen.line([at, pen.onGround(at.x, at.z)], 1, 0.5);
    if (tank.wave > 1 || tank.delay > 0) pen.label(at, tank.wave > 1 ? `wave ${tank.wave}` : `after ${tank.delay} s`);
  }
}

/** `x` and `y` are fractions of the canvas's size. */
export function gripAt(stage: Stage, playback: Playback, scenario: Scenario, x: number, y: number): Grip | undefined {
  const { renderer } = stage;
  const { scene, snapshot } = playback;
  if (!renderer) return undefined;
  let nearest: Grip | undefined;
  let least = GRIP;
  // The renderer's terrain is the one with craters: a draft run has its own, which is never dug.
  const heightOver = ({ x, y, z }: Vec3): number => Math.max(0, y - heightAt(renderer.scene.terrain, x, z));
  const consider = (piece: SceneItem, point: Vec3): void => {
    const place = stage.project(point);
    const pixels = Math.hypot((place.x - x) * stage.width, (place.y - y) * stage.height);
    if (!place.inFront || pixels >= least) return;
    least = pixels;
    nearest = { piece, height: heightOver(point) };
  };
  const inBox = (boxes: Box[], pieceOf: (index: number) => SceneItem): Grip | undefined => {
    const found = boxUnder(renderer, boxes, x, y);
    return found && { piece: pieceOf(found.index), height: heightOver(found.point) };
  };
  const tanks = snapshot.presentTanks().filter((index) => index < scenario.tanks.length);
  const hulls = tanks.map((index) => boxAround(scene, snapshot, index));
  const onTank = inBox(hulls, (index) => ({ kind: "tank", index: tanks[index] }));
  if (onTank) return onTank;
  for (const index of tanks) consider({ kind: "tank", index }, snapshot.tankPosition(index));
  for (const index of absentTanks(playback, scenario))
    consider({ kind: "tank", index }, pointOf(renderer, scenario.tanks[index].position));
  eachWaypoint(scenario, (piece, place) => consider(piece, pointOf(renderer, place)));
  const obstacles = scene.obstacles.slice(0, scenario.world.obstacles.length);
  return nearest ?? inBox(obstacles, (index) => ({ kind: "obstacle", index }));
}

/** A waypoint in the air stands on a line, which shows where it is. */
export function drawWaypoints(renderer: SceneRenderer, scenario: Scenario): void {
  const { pen } = renderer;
  eachWaypoint(scenario, (_, place) => {
    const point = pointOf(renderer, place);
    pen.use(COLOURS.waypoint).dot(point, 8);
    if (heightOf(place) !== undefined) pen.line([point, pen.onGround(point.x, point.z)], 1, 0.4);
  });
}

/** An obstacle's outline is drawn from the scenario, so it follows a drag before the scenery does. */
export function drawOutline(
  renderer: SceneRenderer,
  playback: Playback,
  scenario: Scenario,
  piece: SceneItem,
  alpha: number,
): void {
  const { topPen: pen, scene } = renderer;
  pen.use(COLOURS.selected);
  if (piece.kind === "waypoint") {
    const point = waypointsOf(scenario, piece.index)[piece.waypoint];
    if (point) pen.dot(pointOf(renderer, point), 15, alpha);
  } else if (piece.kind === "tank") {
    const tank = scenario.tanks[piece.index];
    if (!tank || piece.index >= playback.scene.tanks.length) return;
    const { snapshot } = playback;
    const isPresent = snapshot.presentTanks().includes(piece.index);
    const at = isPresent ? snapshot.tankPosition(piece.index) : pointOf(renderer, tank.position);
    ringAround(pen, renderer, tank, at, 2.5, alpha);
  } else if (piece.index < scenario.world.obstacles.length) {
    const {
      center: [x, y, z],
      size,
      grounded,
    } = scenario.world.obstacles[piece.index];
    const middle = y + (grounded ? heightAt(scene.terrain, x, z) : 0);
    const [low, high] = [-0.5, 0.5].map((up) =>
      [-0.5, 0.5, 0.5, -0.5, -0.5].map((across, corner) =>
        vec3(x + across * size[0], middle + up * size[1], z + (corner % 4 < 2 ? -0.5 : 0.5) * size[2]),
      ),
    );
    for (const line of [low, high, ...low.map((foot, corner) => [foot, high[corner]])]) pen.line(line, 2, alpha);
  }
}
