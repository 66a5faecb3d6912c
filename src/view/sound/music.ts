import { type Ending, endingMusic, fightMusic, STEP } from "./score.ts";
import { Synth } from "./synth.ts";

/** How hard the fight is, from 0 to 1, or how it ended. */
export type Mood = number | Ending;

/** Seconds ahead that notes are scheduled, which is the longest frame that the music plays through unbroken. */
const LOOK_AHEAD = 0.4;
/** Intensity gained and lost in a second: the music answers a fight at once, and is slow to trust a lull. */
const RISE = 0.35;
const FALL = 0.05;
/** The gain at full volume, which leaves the rest of the range to the guns. */
const LEVEL = 0.4;

/** Plays generated music that follows a mood. It only sounds while `play` keeps being called. */
export class Music {
  private readonly synth: Synth;
  private readonly bus: GainNode;
  private step = 0;
  /** When that step starts, on the audio clock. */
  private due = 0;
  private intensity = 0;
  private ending: Ending | undefined;

  constructor(private readonly audio: BaseAudioContext) {
    this.synth = new Synth(audio);
    this.bus = new GainNode(audio, { gain: 0 });
    this.bus.connect(audio.destination);
    // An echo on each side gives it a room.
    for (const [pan, steps] of [
      [-0.8, 3],
      [0.8, 4],
    ]) {
      const delay = new DelayNode(audio, { delayTime: steps * STEP });
      const echo = new GainNode(audio, { gain: 0.27 });
      this.bus.connect(new BiquadFilterNode(audio, { type: "highpass", frequency: 260 })).connect(delay);
      delay.connect(echo).connect(delay);
      echo.connect(new StereoPannerNode(audio, { pan })).connect(audio.destination);
    }
  }

  /** Call it every frame. The seed chooses the key and the tunes, and `volume` is 0 to 1, as the ear judges it. */
  play(mood: Mood, seed: number, volume: number): void {
    const now = this.audio.currentTime;
    this.bus.gain.value = LEVEL * volume * volume;
    const ending = typeof mood === "number" ? undefined : mood;
    if (ending !== this.ending) Object.assign(this, { ending, step: 0, intensity: 0 });
    for (this.due = Math.max(this.due, now); this.due < now + LOOK_AHEAD; this.due += STEP, this.step++) {
      if (typeof mood === "number")
        this.intensity = Math.min(Math.max(mood, this.intensity - FALL * STEP), this.intensity + RISE * STEP);
      if (volume === 0) continue;
      const voice = ending ? endingMusic(seed, this.step, ending) : fightMusic(seed, this.step, this.intensity);
      this.synth.play(voice, this.bus, this.due);
    }
  }
}
