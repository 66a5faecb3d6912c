import { distance } from "../../math/vec3.ts";
import type { InterpolatedFrame } from "../../protocol/interpolated-frame.ts";
import type { Scene } from "../../protocol/scene.ts";
import type { Mood } from "./music.ts";

/** Seconds for which a shot or a hit adds to the intensity. */
const MEMORY = 6;
/** Metres within which an armed enemy is a threat. */
const THREAT_RANGE = 260;

/** Calm with no enemy near, tense under their guns, and at its height under many guns, heavy fire or low health. */
export function moodOf({ tanks }: Scene, snapshot: InterpolatedFrame, tank: number): Mood {
  const outcome = snapshot.frame.mission?.outcome;
  if (outcome) return outcome === "won" ? "victory" : "defeat";
  const here = snapshot.tankPosition(tank);
  const isEnemy = (other: number): boolean => tanks[other].team !== tanks[tank].team;
  const threats = tanks.filter(
    ({ weapons, hauls }, other) =>
      (weapons.length > 0 || hauls) &&
      isEnemy(other) &&
      snapshot.health(other) > 0 &&
      distance(here, snapshot.tankPosition(other)) < THREAT_RANGE,
  ).length;
  if (threats === 0) return 0;
  let fire = 0;
  snapshot.frameHistory.recall(snapshot.time, MEMORY, (event) => {
    if (event.kind === "launch" && event.opensBurst) fire += isEnemy(event.shooter) ? 0.04 : 0.02;
    if (event.kind === "damage" && event.tank === tank) fire += 0.1;
  });
  return Math.min(
    1,
    0.28 + 0.05 * Math.min(threats, 5) + Math.min(fire, 0.35) + 0.35 * (1 - snapshot.health(tank)) ** 2,
  );
}
