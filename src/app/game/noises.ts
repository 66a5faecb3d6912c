import { TankField } from "../../protocol/frame.ts";
import type { InterpolatedFrame } from "../../protocol/interpolated-frame.ts";
import { TICK } from "../../protocol/rules.ts";
import type { Scene } from "../../protocol/scene.ts";
import type { Speaker } from "../../view/sound/speaker.ts";
import { LAUNCHES, VOICES } from "../../view/sound/voices.ts";
import { isEnemy } from "./cues.ts";

/** m/s at which the engine is at its loudest. */
const FLAT_OUT = 13;

/** Plays all that happened after one moment, up to and including another. */
export function playNoises(speaker: Speaker, scene: Scene, before: InterpolatedFrame, now: InterpolatedFrame): void {
  const { player } = scene;
  now.frameHistory.recall(now.time, (now.time - before.time) * TICK, (event) => {
    if (event.kind === "launch") {
      speaker.play(LAUNCHES[event.weapon.look], event.shot.start);
      if (event.weapon.look === "mortar" && isEnemy(scene, event.shooter))
        speaker.play(VOICES.whistle, event.shot.point, Math.max(0, event.shot.time - 1.6));
    } else if (event.kind === "impact" && event.struck !== "nothing") {
      speaker.play(
        event.weapon.look === "autocannon"
          ? VOICES.patter
          : event.weapon.look === "mortar"
            ? VOICES.bigBurst
            : VOICES.burst,
        event.point,
      );
      if (event.struck === "tank") speaker.play(VOICES.clang, event.point);
    } else if (event.kind === "crash") {
      speaker.play([...VOICES.clang, ...VOICES.burst], event.point);
    } else if (event.kind === "wreck") {
      speaker.play(VOICES.wreck, now.tankPosition(event.tank));
    } else if (event.kind === "damage" && event.by === player && isEnemy(scene, event.tank)) {
      speaker.play(VOICES.confirm);
    }
  });

  const [was, is] = [before.frame, now.frame];
  const weapon = is.player?.weapon ?? 0;
  if (is.player?.weapons[weapon].loaded === 1 && was.player?.weapons[weapon].loaded !== 1) speaker.play(VOICES.loaded);
  if (is.mission?.wave !== was.mission?.wave) speaker.play(VOICES.wave);
  if (is.mission?.outcome !== was.mission?.outcome)
    speaker.play(is.mission?.outcome === "won" ? VOICES.victory : VOICES.defeat, undefined, 0.7);
  const idle = now.time === before.time || is.mission?.outcome;
  speaker.runEngine(idle ? null : Math.abs(now.tankValue(player, TankField.speed)) / FLAT_OUT);
}
