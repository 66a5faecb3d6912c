import { wrapAngle } from "../../../math/scalar.ts";
import { distance } from "../../../math/vec3.ts";
import type { InterpolatedFrame } from "../../../protocol/interpolated-frame.ts";
import type { Scene } from "../../../protocol/scene.ts";
import { isEnemy } from "../../../protocol/scene.ts";
import { visibleTanks } from "./cues.ts";

/** Metres of distance that count the same as a radian off the view's centre. */
const METRES_PER_RADIAN = 120;
/** Seconds of events looked back over: more than any one frame covers. */
const JUST_NOW = 0.15;

/** The enemy that the camera keeps in view: the one last fired at, or else the nearest to the tank and the view. */
export class Focus {
  /** −1 while there is no enemy. */
  tank = -1;

  /** Gives the heading to it, or `yaw` (the camera's own) if there is none. Looking round chooses afresh. */
  update(scene: Scene, snapshot: InterpolatedFrame, yaw: number, lookingRound: boolean): number {
    const here = snapshot.tankPosition(scene.player);
    const bearingOf = (tank: number): number => {
      const { x, z } = snapshot.tankPosition(tank);
      return Math.atan2(x - here.x, z - here.z);
    };
    const remoteness = (tank: number): number =>
      distance(here, snapshot.tankPosition(tank)) + METRES_PER_RADIAN * Math.abs(wrapAngle(bearingOf(tank) - yaw));

    snapshot.frameHistory.recall(snapshot.time, JUST_NOW, (event) => {
      if (event.kind === "launch" && event.shooter === scene.player && event.target >= 0) this.tank = event.target;
    });
    const enemies = visibleTanks(snapshot).filter((tank) => snapshot.health(tank) > 0 && isEnemy(scene, tank));
    if (lookingRound || !enemies.includes(this.tank))
      this.tank = enemies.sort((a, b) => remoteness(a) - remoteness(b))[0] ?? -1;
    return this.tank < 0 ? yaw : bearingOf(this.tank);
  }
}
