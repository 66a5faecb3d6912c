import { headingOf, quat } from "../../math/quat.ts";
import { type Command, NO_COMMAND } from "../../protocol/command.ts";
import type { Moment } from "../../protocol/moment.ts";
import { TICK } from "../../protocol/rules.ts";
import type { Scene } from "../../protocol/scene.ts";
import { atDifficulty, type Difficulty } from "../../scenario/difficulty.ts";
import type { Scenario } from "../../scenario/schema.ts";
import { ChaseCamera, shake } from "../../view/chase.ts";
import type { Diorama } from "../../view/diorama.ts";
import { drawOverlay, LAYERS } from "../../view/overlay/layers.ts";
import { spotUnder } from "../../view/picking.ts";
import { Speaker } from "../../view/sound/speaker.ts";
import type { Host } from "../host.ts";
import type { Playback } from "../playback.ts";
import { qualityOf, reducesMotion } from "../storage/preferences.ts";
import { type Mission, record } from "./campaign.ts";
import { drawCues, shakeStrength } from "./cues.ts";
import { DeathReplay } from "./death.ts";
import { Focus } from "./focus.ts";
import { Hands } from "./hands.ts";
import { playNoises } from "./noises.ts";
import { drawSight } from "./sight.ts";

/** Seconds of one picture, at most: a slow machine gets slow motion, not a game that jumps. */
const LONGEST_PICTURE = 0.1;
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
  readonly hands = new Hands();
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
        const { scene, moment } = playback;
        stage.build(scene, moment, qualityOf(this.host));
        this.camera = new ChaseCamera(headingOf(moment.tankRotation(scene.player, quat())));
        this.hands.weapon = 0;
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
    this.hands.letGo();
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
    return this.playback?.moment.frame.player?.weapons.length ?? 1;
  }

  chooseWeapon(index: number): void {
    if (index < this.weaponCount) this.hands.weapon = index;
  }

  cycleWeapon(step: number): void {
    this.chooseWeapon((this.hands.weapon + step + this.weaponCount) % this.weaponCount);
  }

  /** A win, or an endless score even if the go is given up. */
  keepResult(): void {
    const status = this.playback?.moment.frame.mission;
    if (!status || this.recorded || (status.score === 0 && !status.outcome)) return;
    this.recorded = status.outcome !== null;
    this.host.store.update((save) => record(save, this.mission, this.difficulty, status));
  }

  draw(elapsed: number): void {
    const { playback, host } = this;
    const { diorama } = host.stage;
    if (!playback || !diorama) return;
    const seconds = Math.min(elapsed, LONGEST_PICTURE);
    const before = playback.moment;
    playback.paused = this.phase === "briefing" || this.phase === "paused";
    playback.advance(seconds);
    if (playback.fault && this.phase === "playing") {
      this.keepResult();
      this.pause();
    }
    const { scene, moment } = playback;
    this.followOutcome(scene, moment);

    const { settings } = host.store.save;
    audio?.speaker.listenFrom(moment.tankPosition(scene.player), this.camera.yaw, settings.volume);
    if (audio) playNoises(audio.speaker, scene, before, moment);
    shake(diorama, playback.paused || reducesMotion(settings) ? 0 : shakeStrength(scene, moment), moment.time);
    if (!this.replay) this.drawFight(diorama, moment, seconds);
    host.stage.render(this.replay?.advance(diorama, seconds) ?? moment);
  }

  private command(): Command {
    const { diorama } = this.host.stage;
    const { pointer } = this.hands;
    if (this.phase !== "playing" || !diorama || this.playback?.moment.frame.mission?.outcome)
      return { ...NO_COMMAND, weapon: this.hands.weapon };
    return { ...this.hands.takeLevers(), aim: spotUnder(diorama, pointer?.x ?? 0.5, pointer?.y ?? 0.35) };
  }

  private followOutcome(scene: Scene, moment: Moment): void {
    const status = moment.frame.mission;
    if (!status?.outcome || this.phase === "results") return;
    this.keepResult();
    if (moment.time * TICK < status.time + AFTERMATH) return;
    this.phase = "results";
    this.replay = DeathReplay.find(scene, moment);
  }

  private drawFight(diorama: Diorama, moment: Moment, seconds: number): void {
    const { scene, pen } = diorama;
    const turn = this.phase === "playing" ? this.hands.look : 0;
    this.camera.follow(
      diorama,
      moment.tankPosition(scene.player),
      this.focus.update(scene, moment, this.camera.yaw, turn !== 0),
      turn,
      this.phase === "paused" ? 0 : seconds,
    );
    const easy = this.difficulty === "easy";
    if (this.phase !== "results") {
      drawSight(diorama, moment, {
        path: this.difficulty !== "hard",
        lead: easy || this.scenario.mission?.leadMarker === true,
      });
    }
    drawCues(diorama, moment, easy ? ["mortar", "cannon"] : ["mortar"]);
    if (this.showsOverlay) drawOverlay(pen, { scene, moment, gunner: this.focus.tank }, ALL_LAYERS);
  }
}
