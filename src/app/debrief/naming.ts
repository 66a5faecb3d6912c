import type { Scene } from "../../protocol/scene.ts";
import { type Debrief, debriefOf } from "../../runner/debrief/debrief.ts";
import type { Picture } from "../../runner/replay/picture.ts";
import { nameOf } from "../game/wording.ts";

/** A tank's name: as in the game for a mission, and as in the sandbox otherwise. `isNumbered` tells twins apart. */
export function tankLabel({ tanks, teams, player }: Scene, tank: number, isNumbered = false): string {
  if (tank === player) return "You";
  if (player < 0) return `${teams[tanks[tank].team]} ${tank + 1}`;
  return isNumbered ? `${nameOf(tanks[tank])} (${teams[tanks[tank].team]} ${tank + 1})` : nameOf(tanks[tank]);
}

export function debriefFor(picture: Picture): Debrief {
  return debriefOf(picture, (tank) => (picture.scene.tanks[tank] ? tankLabel(picture.scene, tank) : "Something"));
}
