import type { InterpolatedFrame } from "../../protocol/interpolated-frame.ts";
import type { Scene } from "../../protocol/scene.ts";
import { type Listener, Soundtrack } from "../../view/sound/soundtrack.ts";
import type { Settings } from "../storage/format.ts";

/** The page's one audio context, made when it is first allowed to sound. */
class GameAudio {
  private output: { context: AudioContext; soundtrack: Soundtrack } | undefined;

  /** Call it after a click, a key or a button, which is when a browser lets sound start. */
  resume(): void {
    if (!this.output && "AudioContext" in window) {
      const context = new AudioContext();
      this.output = { context, soundtrack: new Soundtrack(context) };
    }
    this.output?.context.resume();
  }

  suspend(): void {
    this.output?.context.suspend();
  }

  stop(): void {
    this.output?.soundtrack.stop();
  }

  /** Plays what happened since `before`. */
  follow(
    scene: Scene,
    before: InterpolatedFrame,
    now: InterpolatedFrame,
    listener: Listener,
    settings: Settings,
  ): void {
    const volumes = { effects: settings.volume, music: settings.musicVolume };
    this.output?.soundtrack.play(scene, before, now, listener, volumes);
  }
}

export const audio: GameAudio = new GameAudio();
