import type { Scene } from "../../protocol/scene.ts";
import type { ReplayFrames } from "../../replay/replay-frames.ts";
import { nameOf } from "../wording.ts";
import { type Debrief, debriefOf } from "./debrief.ts";

/** A tank's name: as in the game for a mission, and as in the sandbox otherwise. `isNumbered` tells twins apart. */
export function tankLabel({ tanks, teams, player }: Scene, tank: number, isNumbered = false): string {
  if (tank === player) return "You";
  if (player < 0) return `${teams[tanks[tank].team]} ${tank + 1}`;
  return isNumbered ? `${nameOf(tanks[tank])} (${teams[tanks[tank].team]} ${tank + 1})` : nameOf(tanks[tank]);
}

export function debriefFor(frames: ReplayFrames): Debrief {
  return debriefOf(frames, (tank) => (frames.scene.tanks[tank] ? tankLabel(frames.scene, tank) : "Something"));
}
