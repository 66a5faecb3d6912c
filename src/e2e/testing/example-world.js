// What the manual's examples `declare`: a small game for them to run in. It is copied beside them, in the built package.
import { Range, v } from "./range.js";

const range = new Range();
const place = { x: 0, y: 2, z: 0 };
const creep = Object.assign(range.ball(), { id: 1, travelled: 0 });
const turret = Object.assign(range.node("turret", v(0, 0, 0), range.tower), { yaw: 0, pitch: 0 });

export const world = {
  scene: range.scene,
  tower: range.tower,
  hull: range.tower,
  turret,
  barrel: range.node("barrel", v(0, 0, 0), turret),
  creeps: [creep],
  enemies: [creep],
  muzzle: v(0, 2, 0),
  cursor: v(0, 0, 30),
  places: [place],
  targets: [{ id: 1, position: { x: 0, y: 1, z: 45 }, travelled: 0 }],
  raycast: () => false,
  spawnShell() {},
};

/** Runs three seconds of frames, through the example's `onFrame` if it has one. */
export function playOn({ onFrame }) {
  for (let frame = 0; frame < 180; frame++) onFrame?.(1 / 60);
  range.run(3);
}
