import type { Difficulty } from "../../game/difficulty.ts";
import { type Command, NO_COMMAND } from "../../protocol/command.ts";
import type { InterpolatedFrame } from "../../protocol/interpolated-frame.ts";
import { TICK } from "../../protocol/rules.ts";
import type { Upgrade } from "../../protocol/upgrades.ts";
import type { Scenario } from "../../scenario/schema.ts";
import { shake } from "../../view/chase.ts";
import type { Host } from "../host.ts";
import { qualityOf, reducesMotion } from "../storage/preferences.ts";
import { audio } from "../viewer/audio.ts";
import type { Playback } from "../workers/playback.ts";
import type { Attempt } from "./attempt.ts";
import { PlayerInput } from "./controls/player-input.ts";
import { rumble } from "./controls/rumble.ts";
import { UpgradeChoice } from "./upgrade-choice.ts";
import { shakeStrength } from "./view/cues.ts";
import type { DeathReplay } from "./view/death.ts";
import { FightView } from "./view/fight-view.ts";

/** Seconds from the outcome to the results. */
const AFTERMATH = 1.4;

/** A mission as one seat sees and plays it. What moves its clock, and what comes before and after, is left to its screen. */
export abstract class Fight {
  phase: "briefing" | "placing" | "playing" | "choosing" | "paused" | "results" = "briefing";
  difficulty: Difficulty = "normal";
  /** Both are undefined while an attempt is loading. */
  playback: Playback | undefined;
  view: FightView | undefined;
  attempt: Attempt | undefined;
  replay: DeathReplay | undefined;
  /** Why this attempt cannot continue, if it cannot. */
  fault: Error | undefined;
  readonly input = new PlayerInput();
  protected upgrades = new UpgradeChoice();

  constructor(
    readonly host: Host,
    public scenario: Scenario,
  ) {}

  abstract retry(): void;

  /** The player cannot be playing, as when the window has lost the keyboard. */
  abstract interrupt(reason?: string): void;

  /** Moves the playback's clock on by a frame's seconds. */
  protected abstract advance(playback: Playback, seconds: number): void;

  /** From the briefing to whatever follows it. */
  begin(): void {}

  /** Stores how it stands, if the screen keeps anything. */
  keepResult(): void {}

  play(): void {
    this.phase = "playing";
    // A tap after the outcome, or just before a menu came up, was never taken.
    this.input.keys.forgetTaps();
    audio.resume();
  }

  pause(): void {
    this.input.keys.letGo();
    if (this.phase === "playing") this.phase = "paused";
  }

  takeUpgrade(upgrade: Upgrade): void {
    const status = this.playback?.snapshot.frame.mission;
    if (this.phase !== "choosing" || !status) return;
    this.upgrades.choose(upgrade, status);
    this.play();
  }

  draw(seconds: number): void {
    const { playback, view, input, host } = this;
    const { renderer } = host.stage;
    if (!playback || !view || !renderer) return;
    const { settings } = host.store.save;
    const before = playback.snapshot;
    const isPlaying = this.phase === "playing";
    if (isPlaying) input.followSticks(renderer, before, view.camera.yaw, settings.pad, seconds);
    this.advance(playback, seconds);
    if (!playback.paused) this.followMission(playback);

    const { scene, snapshot } = playback;
    audio.follow(scene, before, snapshot, { tank: scene.player, yaw: view.camera.yaw }, settings);
    if (isPlaying) rumble(scene, before, snapshot, settings.pad.rumble);
    renderer.reducedMotion = reducesMotion(settings);
    shake(renderer, playback.paused || renderer.reducedMotion ? 0 : shakeStrength(scene, snapshot), snapshot.time);
    if (!this.replay) {
      renderer.showCraters(snapshot);
      const isFrozen = playback.paused && this.phase === "paused";
      view.follow(renderer, snapshot, isPlaying ? input : undefined, isFrozen ? 0 : seconds);
      if (this.phase !== "results") view.annotate(renderer, snapshot);
    }
    host.stage.render(this.replay?.advance(renderer, seconds) ?? snapshot);
  }

  protected show(playback: Playback): void {
    const { scene, snapshot } = playback;
    this.host.stage.build(scene, snapshot, qualityOf(this.host));
    this.view = new FightView(scene, snapshot, this.difficulty, this.scenario.mission?.leadMarker === true);
    this.input.keys.weapon = 0;
    this.playback = playback;
  }

  protected showResults(_snapshot: InterpolatedFrame): void {
    this.phase = "results";
  }

  protected stop(fault: Error): void {
    this.keepResult();
    this.pause();
    this.phase = "paused";
    this.fault = fault;
  }

  protected command(): Command {
    const { renderer } = this.host.stage;
    const status = this.playback?.frameHistory.latest.mission;
    if (this.phase !== "playing" || !renderer || status?.outcome)
      return { ...NO_COMMAND, weapon: this.input.keys.weapon };
    const upgrade = status && this.upgrades.pending(status);
    return { ...this.input.command(renderer), ...(upgrade && { upgrade }) };
  }

  private followMission({ scene, snapshot, fault }: Playback): void {
    const status = snapshot.frame.mission;
    if (this.phase === "results") return;
    if (fault && !this.fault) this.stop(fault);
    const mayChoose = status && this.upgrades.isOpen(status) && snapshot.health(scene.player) > 0;
    if (this.phase === "playing" && mayChoose) this.phase = "choosing";
    // A bot may have chosen meanwhile.
    else if (this.phase === "choosing" && !mayChoose) this.play();
    if (!status?.outcome) return;
    this.keepResult();
    if (snapshot.time * TICK >= status.time + AFTERMATH) this.showResults(snapshot);
  }
}
