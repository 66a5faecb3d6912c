import { headingOf, quat } from "../../math/quat.ts";
import { type Command, NO_COMMAND } from "../../protocol/command.ts";
import type { InterpolatedFrame } from "../../protocol/interpolated-frame.ts";
import { TICK } from "../../protocol/rules.ts";
import type { Scene } from "../../protocol/scene.ts";
import { atDifficulty, type Difficulty } from "../../scenario/difficulty.ts";
import type { Scenario } from "../../scenario/schema.ts";
import { ChaseCamera, shake } from "../../view/chase.ts";
import { drawOverlay, LAYERS } from "../../view/overlay/layers.ts";
import { spotUnder } from "../../view/picking.ts";
import type { SceneRenderer } from "../../view/scene-renderer.ts";
import { Speaker } from "../../view/sound/speaker.ts";
import type { Host } from "../host.ts";
import type { Playback } from "../playback.ts";
import { qualityOf, reducesMotion } from "../storage/preferences.ts";
import { type Mission, record } from "./campaign.ts";
import { drawCues, shakeStrength } from "./cues.ts";
import { DeathReplay } from "./death.ts";
import { Focus } from "./focus.ts";
import { InputState } from "./input-state.ts";
import { playNoises } from "./noises.ts";
import { drawSight } from "./sight.ts";

/** Seconds of one frame, at most: a slow machine gets slow motion, not a game that jumps. */
const LONGEST_FRAME = 0.1;
/** Seconds from the outcome to the results. */
const AFTERMATH = 1.4;
const ALL_LAYERS = new Set(LAYERS.map(({ id }) => id));

let audio: { context: AudioContext; speaker: Speaker } | undefined;

/** One mission being played, from its briefing to its results, as often as it is retried. */
export class Battle {
  phase: "briefing" | "playing" | "paused" | "results" = "briefing";
  scenario: Scenario;
  difficulty: Difficulty = "normal";
  playback: Playback | undefined;
  replay: DeathReplay | undefined;
  /** The best endless score as it stood when this go began. */
  scoreToBeat = 0;
  showsOverlay = false;
  camera = new ChaseCamera(0);
  readonly input = new InputState();
  private focus = new Focus();
  private recorded = false;
  private hasLeft = false;

  constructor(
    private readonly host: Host,
    readonly mission: Mission,
  ) {
    this.scenario = mission.scenario();
    this.load();
  }

  retry(): void {
    this.keepResult();
    this.scenario = this.mission.scenario();
    this.load();
    this.play();
  }

  /** Also when a difficulty is chosen before the start. */
  load(): void {
    const { sim, stage, store, fail } = this.host;
    this.playback = this.replay = undefined;
    this.difficulty = store.save.settings.difficulty;
    this.scoreToBeat = store.save.endless[this.difficulty]?.score ?? 0;
    sim
      .start(atDifficulty(this.scenario, this.difficulty), { command: () => this.command() })
      .then((playback) => {
        if (!playback || this.hasLeft) return;
        const { scene, snapshot } = playback;
        stage.build(scene, snapshot, qualityOf(this.host));
        this.camera = new ChaseCamera(headingOf(snapshot.tankRotation(scene.player, quat())));
        this.input.weapon = 0;
        this.focus = new Focus();
        this.recorded = false;
        this.playback = playback;
      })
      .catch(fail);
  }

  /** Always follows a click or a key, which is when a browser lets sound start. */
  play(): void {
    this.phase = "playing";
    if (!audio && "AudioContext" in window) {
      const context = new AudioContext();
      audio = { context, speaker: new Speaker(context) };
    }
    audio?.context.resume();
  }

  pause(): void {
    this.input.letGo();
    if (this.phase !== "playing") return;
    this.phase = "paused";
    audio?.context.suspend();
  }

  leave(): void {
    this.hasLeft = true;
    this.keepResult();
    audio?.speaker.runEngine(null);
  }

  private get weaponCount(): number {
    return this.playback?.snapshot.frame.player?.weapons.length ?? 1;
  }

  chooseWeapon(index: number): void {
    if (index < this.weaponCount) this.input.weapon = index;
  }

  cycleWeapon(step: number): void {
    this.chooseWeapon((this.input.weapon + step + this.weaponCount) % this.weaponCount);
  }

  /** A win, or an endless score even if the go is given up. */
  keepResult(): void {
    const status = this.playback?.snapshot.frame.mission;
    if (!status || this.recorded || (status.score === 0 && !status.outcome)) return;
    this.recorded = status.outcome !== null;
    this.host.store.update((save) => record(save, this.mission, this.difficulty, status));
  }

  draw(elapsed: number): void {
    const { playback, host } = this;
    const { renderer } = host.stage;
    if (!playback || !renderer) return;
    const seconds = Math.min(elapsed, LONGEST_FRAME);
    const before = playback.snapshot;
    playback.paused = this.phase === "briefing" || this.phase === "paused";
    playback.advance(seconds);
    if (playback.fault && this.phase === "playing") {
      this.keepResult();
      this.pause();
    }
    const { scene, snapshot } = playback;
    this.followOutcome(scene, snapshot);

    const { settings } = host.store.save;
    audio?.speaker.listenFrom(snapshot.tankPosition(scene.player), this.camera.yaw, settings.volume);
    if (audio) playNoises(audio.speaker, scene, before, snapshot);
    shake(renderer, playback.paused || reducesMotion(settings) ? 0 : shakeStrength(scene, snapshot), snapshot.time);
    if (!this.replay) {
      renderer.showCraters(snapshot);
      this.drawFight(renderer, snapshot, seconds);
    }
    host.stage.render(this.replay?.advance(renderer, seconds) ?? snapshot);
  }

  private command(): Command {
    const { renderer } = this.host.stage;
    const { pointer } = this.input;
    if (this.phase !== "playing" || !renderer || this.playback?.snapshot.frame.mission?.outcome)
      return { ...NO_COMMAND, weapon: this.input.weapon };
    return { ...this.input.takeControls(), aim: spotUnder(renderer, pointer?.x ?? 0.5, pointer?.y ?? 0.35) };
  }

  private followOutcome(scene: Scene, snapshot: InterpolatedFrame): void {
    const status = snapshot.frame.mission;
    if (!status?.outcome || this.phase === "results") return;
    this.keepResult();
    if (snapshot.time * TICK < status.time + AFTERMATH) return;
    this.phase = "results";
    this.replay = DeathReplay.find(scene, snapshot);
  }

  private drawFight(renderer: SceneRenderer, snapshot: InterpolatedFrame, seconds: number): void {
    const { scene, pen } = renderer;
    const turn = this.phase === "playing" ? this.input.look : 0;
    this.camera.follow(
      renderer,
      snapshot.tankPosition(scene.player),
      this.focus.update(scene, snapshot, this.camera.yaw, turn !== 0),
      turn,
      this.phase === "paused" ? 0 : seconds,
    );
    const easy = this.difficulty === "easy";
    if (this.phase !== "results") {
      drawSight(renderer, snapshot, {
        path: this.difficulty !== "hard",
        lead: easy || this.scenario.mission?.leadMarker === true,
      });
    }
    drawCues(renderer, snapshot, easy ? ["mortar", "cannon"] : ["mortar"]);
    if (this.showsOverlay) drawOverlay(pen, { scene, snapshot, gunner: this.focus.tank }, ALL_LAYERS);
  }
}
