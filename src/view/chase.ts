import { clamp, wrapAngle } from "../math/scalar.ts";
import type { Vec3 } from "../math/vec3.ts";
import { keepAboveGround } from "./orbit.ts";
import type { SceneRenderer } from "./scene-renderer.ts";

/** Metres ahead of the tank that the camera looks at, its distance from there, and its angle from overhead. */
const CHASE = { ahead: 44, radius: 92, beta: 1.31 };
const OVERHEAD = { ahead: 52, radius: 215, beta: 0.3 };
/** Radians that the thing of interest may stray from the view's centre before the camera turns. */
const SLACK = 0.26;
/** Radians a second. */
const MOST_TURN = 1.7;
/** Seconds after the player turns the camera before it turns itself again. */
const HANDS_OFF = 2.5;

/** Follows the player from behind and above, keeping the fight in view whichever way the hull points. */
export class ChaseCamera {
  overhead = false;
  /** 0 in the chase view and 1 overhead. */
  private lift = 0;
  private sinceTurned = HANDS_OFF;
  private height: number | undefined;

  /** `yaw` is the heading that it looks along, in radians. */
  constructor(public yaw: number) {}

  /** `interest` is the heading to keep in view, and `turn` the player's own turning of the camera, −1 to 1. */
  follow(renderer: SceneRenderer, tank: Vec3, interest: number, turn: number, seconds: number): void {
    const ease = (rate: number): number => 1 - Math.exp(-rate * seconds);
    this.sinceTurned = turn === 0 ? this.sinceTurned + seconds : 0;
    const off = wrapAngle(interest - this.yaw);
    const stray = this.sinceTurned < HANDS_OFF ? 0 : off - clamp(off, -SLACK, SLACK);
    this.yaw += clamp(stray * ease(2.2), -MOST_TURN * seconds, MOST_TURN * seconds) + turn * MOST_TURN * seconds;
    this.lift += (Number(this.overhead) - this.lift) * ease(7);
    // Bumps move the tank, not the horizon.
    this.height = (this.height ?? tank.y) + (tank.y - (this.height ?? tank.y)) * ease(3);

    const blend = (part: keyof typeof CHASE): number => CHASE[part] + (OVERHEAD[part] - CHASE[part]) * this.lift;
    const { camera } = renderer;
    camera.target.set(
      tank.x + blend("ahead") * Math.sin(this.yaw),
      this.height,
      tank.z + blend("ahead") * Math.cos(this.yaw),
    );
    camera.alpha = -Math.PI / 2 - this.yaw;
    camera.beta = blend("beta");
    camera.radius = blend("radius");
    keepAboveGround(renderer, tank);
  }
}

/** Metres by which the frame jolts, for a camera shake of `strength` at some moment in ticks. */
export function shake({ camera }: SceneRenderer, strength: number, time: number): void {
  camera.targetScreenOffset.set(strength * Math.sin(time * 1.9), strength * Math.sin(time * 2.7 + 1));
}
