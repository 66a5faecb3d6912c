import { clamp, toRadians } from "../../../math/scalar.ts";
import { TankField } from "../../../protocol/frame.ts";
import type { InterpolatedFrame } from "../../../protocol/interpolated-frame.ts";
import type { ReplayFrames } from "../../../replay/replay-frames.ts";
import { ChaseCamera } from "../../../view/chase.ts";
import { attachOrbit, fittedView, moveCamera } from "../../../view/orbit.ts";
import type { SceneRenderer } from "../../../view/scene-renderer.ts";
import { pad } from "../../input/pad.ts";

export const FREE = -1;
/** The fraction of the canvas's width that the panels leave clear. */
const CLEAR_WIDTH = 0.6;
/** At full stick: radians a second of orbit, and the factor by which the distance changes in a second. */
const STICK = { turn: 1.6, zoom: 3 };

/** A replay's camera: behind any tank, or free. */
export class ReplayCamera {
  /** The tank that it follows, or `FREE`. */
  tank = FREE;
  /** The keys' turning of it, −1 to 1. */
  turn = 0;
  private chase: ChaseCamera | undefined;
  private letGo: (() => void) | undefined;

  constructor(
    private readonly renderer: SceneRenderer,
    private readonly frames: ReplayFrames,
  ) {}

  /** The heading that it looks along, in radians. */
  get yaw(): number {
    return -Math.PI / 2 - this.renderer.camera.alpha;
  }

  /** It cuts to the tank, as it must after a jump in time too. */
  follow(tank: number, snapshot: InterpolatedFrame): void {
    const gun = this.frames.headingOf(tank, snapshot.time) + toRadians(snapshot.tankValue(tank, TankField.turretYaw));
    this.release();
    this.tank = tank;
    this.chase = new ChaseCamera(gun);
  }

  /** Leaves the camera where it is, for the user or the caller to move. */
  setFree(): void {
    this.tank = this.renderer.subject = FREE;
    this.chase = undefined;
    this.letGo ??= attachOrbit(this.renderer);
  }

  showAll(snapshot: InterpolatedFrame): void {
    this.setFree();
    moveCamera(this.renderer, fittedView(this.renderer, snapshot, CLEAR_WIDTH));
  }

  update(snapshot: InterpolatedFrame, seconds: number): void {
    const { renderer, chase, tank } = this;
    const turn = clamp(this.turn + pad.right.x, -1, 1);
    if (chase) chase.watch(renderer, snapshot, tank, seconds, turn);
    else {
      renderer.camera.alpha -= turn * STICK.turn * seconds;
      renderer.camera.radius *= STICK.zoom ** (pad.right.y * seconds);
    }
  }

  release(): void {
    this.letGo?.();
    this.letGo = undefined;
  }
}
