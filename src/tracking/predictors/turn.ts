import type { Path } from "../../ballistics/options.ts";
import { cos, sin } from "../../math/elementary.ts";
import { clone, copy, type Vec3 } from "../../math/vec3.ts";
import type { Track } from "../track.ts";
import type { Model } from "./model.ts";

/** Seconds for which a target that is breaking its own record is taken to go on gaining speed. */
const UNTRIED_PUSH = 0.75;

/** Moves `point` along a steady turn with steady acceleration: the integral of (speed + a·t)·e^(iωt), in closed form. */
function travel(
  point: Vec3,
  heading: number,
  turnRate: number,
  speed: number,
  acceleration: number,
  time: number,
): void {
  const half = (turnRate * time) / 2;
  const slight = Math.abs(half) < 1e-3;
  const along = (speed + (acceleration * time) / 2) * time * (slight ? 1 : sin(half) / half);
  const across =
    ((acceleration * time * time) / 2) * (slight ? half / 3 : (sin(half) - half * cos(half)) / (half * half));
  const forwardX = sin(heading + half);
  const forwardZ = cos(heading + half);
  point.x += forwardX * along + forwardZ * across;
  point.z += forwardZ * along - forwardX * across;
}

/** Seconds until a braking target stands still, or one that is pulling away reaches the speed it is known to have. */
function accelerationLasts({ speed, acceleration, topSpeed }: Track): number {
  if (acceleration === 0) return 0;
  if (speed * acceleration < 0) return -speed / acceleration;
  const headroom = topSpeed - Math.abs(speed);
  return headroom > 0 ? headroom / Math.abs(acceleration) : UNTRIED_PUSH;
}

/** Where the target goes if it keeps turning and accelerating as it is, but does not reverse out of a stop or outrun itself. */
export function extrapolate(track: Track): Path {
  const { heading, turnRate, speed, acceleration, climbAcceleration } = track;
  const position = clone(track.position);
  const climb = track.grounded ? 0 : track.velocity.y;
  const lasts = accelerationLasts(track);
  return (time, out) => {
    const first = Math.min(time, lasts);
    travel(copy(out, position), heading, turnRate, speed, acceleration, first);
    travel(out, heading + turnRate * first, turnRate, speed + acceleration * first, 0, time - first);
    out.y += (climb + (climbAcceleration * time) / 2) * time;
    return out;
  };
}

export function turn(track: Track): Model {
  return { forecast: () => ({ path: extrapolate(track) }) };
}
