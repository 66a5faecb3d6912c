import type { Scene } from "../../protocol/scene.ts";
import type { ReplayFrames } from "../../replay/replay-frames.ts";
import { nameOf } from "../wording.ts";
import { type Debrief, debriefOf } from "./debrief.ts";

/** A tank's name: as in the game for a mission, and as in the sandbox otherwise. `isNumbered` tells twins apart. */
export function tankLabel({ tanks, teams, player, players }: Scene, tank: number, isNumbered = false): string {
  if (tank === player) return "You";
  if (players.includes(tank)) return tanks[tank].name ?? `Player ${players.indexOf(tank) + 1}`;
  if (player < 0) return `${teams[tanks[tank].team]} ${tank + 1}`;
  return isNumbered ? `${nameOf(tanks[tank])} (${teams[tanks[tank].team]} ${tank + 1})` : nameOf(tanks[tank]);
}

export function debriefFor(frames: ReplayFrames): Debrief {
  return debriefOf(frames, (tank) => (frames.scene.tanks[tank] ? tankLabel(frames.scene, tank) : "Something"));
}

/** The players of a team, as in "You and Bo". */
function sideName(scene: Scene, team: number): string {
  const members = scene.players.filter((tank) => scene.tanks[tank].team === team);
  const youFirst = members.toSorted((a, b) => Number(b === scene.player) - Number(a === scene.player));
  return new Intl.ListFormat("en-GB").format(youFirst.map((tank) => tankLabel(scene, tank)));
}

/** As in "Bo won 2–1", with the leader's rounds first. Nothing unless it is a duel. */
export function duelResult(frames: ReplayFrames): string | undefined {
  const { scene, ticks } = frames;
  const { duel, outcome } = frames.statusAt(ticks).mission ?? {};
  if (!duel) return undefined;
  const sides = [...new Set(scene.players.map((tank) => scene.tanks[tank].team))];
  const [first, second] = sides.sort((a, b) => duel.wins[b] - duel.wins[a]);
  const score = sides.map((team) => duel.wins[team]).join("–");
  if (outcome === "won" || outcome === "outscored") return `${sideName(scene, first)} won ${score}`;
  const standing = duel.wins[first] > duel.wins[second] ? `${sideName(scene, first)} led` : "Level at";
  return `${standing} ${score} when ${outcome ? "time ran out" : "it stopped"}`;
}
