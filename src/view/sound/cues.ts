import type { Vec3 } from "../../math/vec3.ts";
import type { Impact, SimEvent } from "../../protocol/events.ts";
import type { InterpolatedFrame } from "../../protocol/interpolated-frame.ts";
import { TICK } from "../../protocol/rules.ts";
import type { Scene } from "../../protocol/scene.ts";
import { recallLandings } from "../debris.ts";
import { isSplash } from "../world/waters.ts";
import { LAUNCHES, VOICES, type Voice } from "./voices.ts";

/** A voice to play, in the world or with no `place` in the listener's head, after `delay` seconds. */
export type Cue = { voice: Voice; place?: Vec3; delay?: number };

/** Seconds before a mortar's shell lands that it starts to whistle. */
const WHISTLE_LEAD = 1.6;

function impactVoice(scene: Scene, impact: Impact): Voice {
  const { struck, weapon } = impact;
  if (struck === "shell") return VOICES.shotDown;
  if (struck === "air") return VOICES.airBurst;
  const burst =
    weapon.look === "autocannon" ? VOICES.patter : weapon.look === "mortar" ? VOICES.bigBurst : VOICES.burst;
  if (struck === "tank") return [...burst, ...VOICES.clang];
  if (weapon.look === "autocannon") return burst;
  return isSplash(scene, impact) ? VOICES.splash : struck === "obstacle" ? VOICES.masonry : burst;
}

function cuesOf(event: SimEvent, scene: Scene, now: InterpolatedFrame, listener: number): Cue[] {
  const isEnemy = (tank: number): boolean => scene.tanks[tank].team !== scene.tanks[listener].team;
  switch (event.kind) {
    case "launch": {
      const { weapon, shot, shooter } = event;
      const whistle = { voice: VOICES.whistle, place: shot.point, delay: Math.max(0, shot.time - WHISTLE_LEAD) };
      const whistles = weapon.look === "mortar" && isEnemy(shooter);
      return [{ voice: LAUNCHES[weapon.look], place: shot.start }, ...(whistles ? [whistle] : [])];
    }
    case "impact":
      return event.struck === "nothing" ? [] : [{ voice: impactVoice(scene, event), place: event.point }];
    case "crash":
      return [{ voice: [...VOICES.clang, ...VOICES.burst], place: event.point }];
    case "collapse":
      return [{ voice: VOICES.collapse, place: scene.sections[event.section].center }];
    case "wreck": {
      const voice = scene.tanks[event.tank].flying ? [...VOICES.burst, ...VOICES.stall] : VOICES.wreck;
      return [{ voice, place: now.tankPosition(event.tank) }];
    }
    case "damage":
      if (event.tank === listener) return [{ voice: VOICES.thud }];
      return event.by === listener && isEnemy(event.tank) ? [{ voice: VOICES.confirm }] : [];
    default:
      return [];
  }
}

/** What a tank hears of all that happened after one moment, up to and including another. */
export function cuesBetween(scene: Scene, before: InterpolatedFrame, now: InterpolatedFrame, listener: number): Cue[] {
  const cues: Cue[] = [];
  now.frameHistory.recall(now.time, (now.time - before.time) * TICK, (event) => {
    cues.push(...cuesOf(event, scene, now, listener));
  });
  recallLandings(now, (now.time - before.time) * TICK, (_, [place]) => {
    cues.push({ voice: [...VOICES.bigBurst, ...VOICES.collapse], place });
  });
  const [was, is] = [before.frame, now.frame];
  const weapon = is.player?.weapon ?? 0;
  const hasLoaded = is.player?.weapons[weapon].loaded === 1 && was.player?.weapons[weapon]?.loaded !== 1;
  if (hasLoaded && listener === scene.player) cues.push({ voice: VOICES.loaded });
  if (is.mission?.wave !== was.mission?.wave) cues.push({ voice: VOICES.wave });
  if (is.mission?.upgrades.length !== was.mission?.upgrades.length) cues.push({ voice: VOICES.upgrade });
  return cues;
}
