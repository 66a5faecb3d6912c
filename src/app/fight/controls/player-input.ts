import { headingOf, quat } from "../../../math/quat.ts";
import type { Command } from "../../../protocol/command.ts";
import type { InterpolatedFrame } from "../../../protocol/interpolated-frame.ts";
import { rayUnder, spotUnder } from "../../../view/picking.ts";
import type { SceneRenderer } from "../../../view/scene-renderer.ts";
import type { Pointer } from "../../../view/zoom.ts";
import { InputState } from "../../input/input-state.ts";
import { pad } from "../../input/pad.ts";
import type { PadSettings } from "../../storage/format.ts";
import { type DriveInput, driveAsTank, driveByCamera, moveSight } from "./twin-stick.ts";

/** The fraction of the screen's width, at each side, in which the mouse turns the camera. */
const EDGE = 0.035;

/** Makes commands of whatever the player holds. The mouse and the stick move one pointer, so both get the same help. */
export class PlayerInput {
  readonly keys = new InputState();
  pointer: Pointer = { x: 0.5, y: 0.35 };
  /** Whether the mouse is over the page. */
  hasMouse = false;
  /** Whether the next command is to mark the spot under the pointer. */
  isMarking = false;
  private stickDrive: DriveInput = { throttle: 0, steer: 0 };
  private stickTurn = 0;

  /** The player's turning of the camera, −1 to 1. */
  get turn(): number {
    const { keys: input, pointer } = this;
    const byMouse = this.hasMouse && !pad.inUse ? Number(pointer.x > 1 - EDGE) - Number(pointer.x < EDGE) : 0;
    // The zoom pans by itself at the screen's side.
    const atSide = input.level("zoom") ? 0 : this.stickTurn || byMouse;
    return input.level("lookRight") - input.level("lookLeft") || atSide;
  }

  /** Call it in each frame of the fight. */
  followSticks(
    { scene, babylon }: SceneRenderer,
    snapshot: InterpolatedFrame,
    cameraYaw: number,
    settings: PadSettings,
    seconds: number,
  ): void {
    const [drive, aim] = settings.swapsSticks ? [pad.right, pad.left] : [pad.left, pad.right];
    const heading = headingOf(snapshot.tankRotation(scene.player, quat()));
    this.stickDrive =
      settings.driving === "tank"
        ? driveAsTank(drive)
        : driveByCamera(drive, cameraYaw, heading, this.stickDrive.throttle < 0);
    this.stickTurn = 0;
    if (!pad.inUse) return;
    const aspect = babylon.getEngine().getScreenAspectRatio();
    const isSnapped = snapshot.frame.player?.sight.snapped ?? false;
    const { pointer, turn } = moveSight(this.pointer, aim, settings, { seconds, aspect, isSnapped });
    this.pointer = pointer;
    this.stickTurn = turn;
  }

  command(renderer: SceneRenderer): Command {
    const controls = this.keys.takeControls();
    const { x, y } = this.pointer;
    const aim = spotUnder(renderer, x, y);
    const mark = this.isMarking && aim;
    this.isMarking = false;
    return {
      ...controls,
      ...(mark && { mark }),
      throttle: controls.throttle || this.stickDrive.throttle,
      steer: controls.steer || this.stickDrive.steer,
      aim,
      ray: rayUnder(renderer, x, y),
    };
  }
}
