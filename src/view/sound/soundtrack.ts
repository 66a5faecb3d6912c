import { distance } from "../../math/vec3.ts";
import { TankField } from "../../protocol/frame.ts";
import type { InterpolatedFrame } from "../../protocol/interpolated-frame.ts";
import { TICKS_PER_SECOND } from "../../protocol/rules.ts";
import type { Scene } from "../../protocol/scene.ts";
import { cuesBetween } from "./cues.ts";
import { moodOf } from "./mood.ts";
import { Music } from "./music.ts";
import { Speaker } from "./speaker.ts";

/** Each is 0 to 1, as the ear judges it. */
export type Volumes = { effects: number; music: number };

/** The tank that hears, and the heading that the camera looks along, in radians. */
export type Listener = { tank: number; yaw: number };

/** m/s at which the engine is at its loudest. */
const FLAT_OUT = 13;
/** Metres within which a drone is heard. */
const ROTOR_RANGE = 140;
/** Ticks. A longer step is a jump along the timeline, and what it skips is not heard. */
const LONGEST_STEP = TICKS_PER_SECOND;
/** The most voices started in one frame. */
const MOST_CUES = 12;

/** All that is heard of a fight: guns, engines and music. */
export class Soundtrack {
  private readonly speaker: Speaker;
  private readonly music: Music;

  constructor(audio: BaseAudioContext) {
    this.speaker = new Speaker(audio);
    this.music = new Music(audio);
  }

  /** Call it every frame, with the moment that was last shown and the one on show. */
  play(
    scene: Scene,
    before: InterpolatedFrame,
    now: InterpolatedFrame,
    { tank, yaw }: Listener,
    volumes: Volumes,
  ): void {
    const { speaker } = this;
    const here = now.tankPosition(tank);
    speaker.listenFrom(here, yaw, volumes.effects);
    this.music.play(moodOf(scene, now, tank), scene.seed, volumes.music);
    const step = now.time - before.time;
    if (step <= 0 || step > LONGEST_STEP) {
      this.stop();
      return;
    }
    for (const { voice, place, delay } of cuesBetween(scene, before, now, tank).slice(0, MOST_CUES))
      speaker.play(voice, place, delay);
    const isDriving = now.health(tank) > 0 && !now.frame.mission?.outcome;
    speaker.runEngine(isDriving ? Math.min(1, Math.abs(now.tankValue(tank, TankField.speed)) / FLAT_OUT) : null);
    const nearest = scene.tanks.reduce(
      (least, { flying }, other) =>
        flying && now.health(other) > 0 ? Math.min(least, distance(here, now.tankPosition(other))) : least,
      ROTOR_RANGE,
    );
    speaker.runRotors((1 - nearest / ROTOR_RANGE) ** 2);
  }

  /** Stops the engines. The music dies away by itself once `play` is no longer called. */
  stop(): void {
    this.speaker.runEngine(null);
    this.speaker.runRotors(0);
  }
}
