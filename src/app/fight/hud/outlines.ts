import { quat, rotate } from "../../../math/quat.ts";
import { addScaled, type Vec3, vec3 } from "../../../math/vec3.ts";
import type { InterpolatedFrame } from "../../../protocol/interpolated-frame.ts";
import type { TankInfo } from "../../../protocol/scene.ts";
import type { ScreenBox } from "../../../view/stacking.ts";
import type { Stage } from "../../../view/stage.ts";

/** Metres by which a turret stands above its hull. */
const TURRET = 1.4;

/** The pixels that some points span, or undefined if any is behind the camera. */
export function outlineOf(stage: Stage, points: Vec3[]): ScreenBox | undefined {
  const seen = points.map((point) => stage.project(point));
  if (seen.some(({ inFront }) => !inFront)) return undefined;
  const xs = seen.map(({ x }) => x * stage.width);
  const ys = seen.map(({ y }) => y * stage.height);
  const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  return { x: (left + right) / 2, y: (top + bottom) / 2, width: right - left, height: bottom - top };
}

export function cornersOf({ size, flying }: TankInfo, snapshot: InterpolatedFrame, tank: number): Vec3[] {
  const center = snapshot.tankPosition(tank);
  const rotation = snapshot.tankRotation(tank, quat());
  const corner = (across: number, y: number, along: number): Vec3 =>
    addScaled(vec3(), center, rotate(vec3(), rotation, vec3(across * size.x, y, along * size.z)), 1);
  return [-size.y / 2, size.y / 2 + (flying ? 0 : TURRET)].flatMap((y) =>
    [-0.5, 0.5].flatMap((across) => [corner(across, y, -0.5), corner(across, y, 0.5)]),
  );
}

/** Points round a level ring or, for one in the air, round a ball. */
export function rimOf({ x, y, z }: Vec3, radius: number, isAloft: boolean): Vec3[] {
  return [-radius, radius].flatMap((out) => [
    vec3(x + out, y, z),
    vec3(x, y, z + out),
    vec3(x, y + (isAloft ? out : 0), z),
  ]);
}
