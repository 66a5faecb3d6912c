import { type Vec3, vec3 } from "../../../math/vec3.ts";
import { HULL_HALF } from "../../../protocol/rules.ts";
import type { Box } from "../../../protocol/scene.ts";
import type { Scenario } from "../../../scenario/schema.ts";
import { heightAt } from "../../../terrain/terrain.ts";
import { boxUnder } from "../../../view/picking.ts";
import type { SceneRenderer } from "../../../view/scene-renderer.ts";
import type { Stage } from "../../../view/stage.ts";
import type { Playback } from "../../playback.ts";
import { type Piece, waypointsOf } from "./edits.ts";

/** Pixels within which the pointer takes a waypoint or a distant tank. */
const GRIP = 13;
/** Metres: roughly a tank with its turret, whichever way it faces. */
const TANK_BOX = vec3(5, 4, 5);
const MOST_WAYPOINTS = 400;
const COLOURS = { selected: "#ffffff", waypoint: "#dcf3ff" };

/** A piece under the pointer, and the metres above the ground at which it is held. */
export type Grip = { piece: Piece; height: number };

function eachWaypoint(scenario: Scenario, visit: (piece: Piece, x: number, z: number) => void): void {
  let count = 0;
  for (let index = 0; index < scenario.tanks.length && count < MOST_WAYPOINTS; index++) {
    for (const [waypoint, [x, z]] of waypointsOf(scenario, index).entries())
      if (count++ < MOST_WAYPOINTS) visit({ kind: "waypoint", index, waypoint }, x, z);
  }
}

/** `x` and `y` are fractions of the canvas's size. */
export function gripAt(
  stage: Stage,
  { scene, snapshot }: Playback,
  scenario: Scenario,
  x: number,
  y: number,
): Grip | undefined {
  const { renderer } = stage;
  if (!renderer) return undefined;
  let nearest: Grip | undefined;
  let least = GRIP;
  const consider = (piece: Piece, point: Vec3, height: number): void => {
    const place = stage.project(point);
    const pixels = Math.hypot((place.x - x) * stage.width, (place.y - y) * stage.height);
    if (!place.inFront || pixels >= least) return;
    least = pixels;
    nearest = { piece, height };
  };
  const inBox = (boxes: Box[], pieceOf: (index: number) => Piece): Grip | undefined => {
    const found = boxUnder(renderer, boxes, x, y);
    if (!found) return undefined;
    const { index, point } = found;
    // The renderer's terrain is the one with craters: a draft run has its own, which is never dug.
    const ground = heightAt(renderer.scene.terrain, point.x, point.z);
    return { piece: pieceOf(index), height: Math.max(0, point.y - ground) };
  };
  const tanks = snapshot.presentTanks().filter((index) => index < scenario.tanks.length);
  const hulls = tanks.map((index) => ({ center: snapshot.tankPosition(index), size: TANK_BOX }));
  const onTank = inBox(hulls, (index) => ({ kind: "tank", index: tanks[index] }));
  if (onTank) return onTank;
  for (const index of tanks) consider({ kind: "tank", index }, snapshot.tankPosition(index), HULL_HALF.y);
  eachWaypoint(scenario, (piece, x, z) => consider(piece, renderer.pen.onGround(x, z), 0));
  const obstacles = scene.obstacles.slice(0, scenario.world.obstacles.length);
  return nearest ?? inBox(obstacles, (index) => ({ kind: "obstacle", index }));
}

export function drawWaypoints({ pen }: SceneRenderer, scenario: Scenario): void {
  eachWaypoint(scenario, (_, x, z) => pen.use(COLOURS.waypoint).dot(pen.onGround(x, z), 8));
}

/** An obstacle's outline is drawn from the scenario, so it follows a drag before the scenery does. */
export function drawOutline(
  { topPen: pen, scene }: SceneRenderer,
  playback: Playback,
  scenario: Scenario,
  piece: Piece,
  alpha: number,
): void {
  pen.use(COLOURS.selected);
  if (piece.kind === "waypoint") {
    const point = waypointsOf(scenario, piece.index)[piece.waypoint];
    if (point) pen.dot(pen.onGround(...point), 15, alpha);
  } else if (piece.kind === "tank") {
    if (piece.index < playback.scene.tanks.length)
      pen.ring(playback.snapshot.tankPosition(piece.index), 4.6, 2.5, alpha);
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
