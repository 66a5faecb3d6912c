import type { Mission } from "../../../game/campaign/campaign.ts";
import { atDifficulty, type Difficulty } from "../../../game/difficulty.ts";
import { Deployment } from "../../../game/sentries/deployment.ts";
import { headingOf, quat } from "../../../math/quat.ts";
import { type Command, NO_COMMAND } from "../../../protocol/command.ts";
import { TICK } from "../../../protocol/rules.ts";
import type { Upgrade } from "../../../protocol/upgrades.ts";
import type { Scenario } from "../../../scenario/schema.ts";
import { shake } from "../../../view/chase.ts";
import type { Host } from "../../host.ts";
import { type Detour, startDetour } from "../../replays/detour.ts";
import { qualityOf, reducesMotion } from "../../storage/preferences.ts";
import { audio } from "../../viewer/audio.ts";
import type { Playback } from "../../workers/playback.ts";
import { Attempt } from "./attempt.ts";
import { PlayerInput } from "./controls/player-input.ts";
import { rumble } from "./controls/rumble.ts";
import { UpgradeChoice } from "./menus/upgrade-choice.ts";
import { Scorekeeper } from "./scorekeeper.ts";
import { shakeStrength } from "./view/cues.ts";
import { DeathReplay } from "./view/death.ts";
import { FightView } from "./view/fight-view.ts";

/** Seconds of one frame, at most: a slow machine gets slow motion, not a game that jumps. */
const LONGEST_FRAME = 0.1;
/** Seconds from the outcome to the results. */
const AFTERMATH = 1.4;

/** Those whose player is away, watching the replay. */
const waiting = new WeakMap<Detour, Battle>();

/** One mission being played, from its briefing to its results, as often as it is retried. */
export class Battle {
  phase: "briefing" | "placing" | "playing" | "choosing" | "paused" | "results" = "briefing";
  scenario: Scenario;
  difficulty: Difficulty = "normal";
  /** Both are undefined while an attempt is loading. */
  playback: Playback | undefined;
  view: FightView | undefined;
  attempt: Attempt | undefined;
  replay: DeathReplay | undefined;
  /** Why this attempt cannot continue, if it cannot. */
  fault: Error | undefined;
  /** What paused the game, if the player did not. */
  interruption: string | undefined;
  readonly input = new PlayerInput();
  readonly deployment: Deployment;
  private upgrades = new UpgradeChoice();
  private scorekeeper: Scorekeeper | undefined;
  private hasLeft = false;
  private readonly route = location.hash;

  /** The battle that a detour left, at its results or in a new attempt. */
  static after(detour: Detour): Battle | undefined {
    const battle = waiting.get(detour);
    if (!battle?.playback) return undefined;
    battle.hasLeft = false;
    if (detour.retries) battle.retry();
    else battle.show(battle.playback);
    return battle;
  }

  constructor(
    readonly host: Host,
    readonly mission: Mission,
  ) {
    this.scenario = mission.scenario();
    this.deployment = Deployment.of(this.scenario);
    this.load();
  }

  get scoreToBeat(): number {
    return this.scorekeeper?.scoreToBeat ?? 0;
  }

  /** Makes an attempt ready, with the difficulty and the sentries as they are now chosen. */
  load(): void {
    const { host, mission } = this;
    const { difficulty } = host.store.save.settings;
    this.playback = this.view = this.replay = this.fault = undefined;
    this.difficulty = difficulty;
    this.upgrades = new UpgradeChoice();
    this.scorekeeper = new Scorekeeper(host.store, { mission, difficulty, seed: this.scenario.seed });
    const scenario = atDifficulty(this.deployment.applyTo(this.scenario), difficulty);
    this.attempt?.end();
    this.attempt = new Attempt(host, mission, difficulty, scenario);
    this.attempt
      .start({ ...mission.own?.modules, command: () => this.command() })
      .then((playback) => playback && !this.hasLeft && this.show(playback))
      // A user's own mission may run their code, whose faults are not the page's.
      .catch((error: Error) => (mission.own ? this.stop(error) : host.fail(error)));
  }

  brief(): void {
    this.phase = "briefing";
  }

  /** From the briefing: to the sentries if there are any, and otherwise to the fight. */
  begin(): void {
    if (this.difficulty !== this.host.store.save.settings.difficulty) this.load();
    if (this.deployment.placements.length > 0) this.phase = "placing";
    else this.play();
  }

  /** From placing the sentries to the fight. */
  deploy(): void {
    this.load();
    this.play();
  }

  retry(): void {
    this.keepResult();
    this.scenario = this.mission.scenario();
    this.load();
    this.begin();
  }

  play(): void {
    this.phase = "playing";
    this.interruption = undefined;
    // A tap after the outcome, or just before a menu came up, was never taken.
    this.input.keys.forgetTaps();
    audio.resume();
  }

  pause(interruption?: string): void {
    this.input.keys.letGo();
    if (this.phase !== "playing") return;
    this.phase = "paused";
    this.interruption = interruption;
    audio.suspend();
  }

  takeUpgrade(upgrade: Upgrade): void {
    if (this.phase !== "choosing") return;
    this.upgrades.choose(upgrade);
    this.play();
  }

  leave(): void {
    this.hasLeft = true;
    this.keepResult();
    this.attempt?.end();
    audio.stop();
    if (this.phase !== "results" || location.hash !== this.attempt?.replayRoute) return;
    const detour = { results: this.route, replay: location.hash, mission: this.mission };
    waiting.set(detour, this);
    this.input.keys.letGo();
    startDetour(detour);
  }

  keepResult(): void {
    const status = this.playback?.snapshot.frame.mission;
    if (status) this.scorekeeper?.keep(status);
  }

  draw(elapsed: number): void {
    const { playback, view, input, host } = this;
    const { renderer } = host.stage;
    if (!playback || !view || !renderer) return;
    const { settings } = host.store.save;
    const seconds = Math.min(elapsed, LONGEST_FRAME);
    const before = playback.snapshot;
    const isPlaying = this.phase === "playing";
    if (isPlaying) input.followSticks(renderer, before, view.camera.yaw, settings.pad, seconds);
    playback.paused = !isPlaying && this.phase !== "results";
    playback.advance(seconds);
    this.followMission(playback);

    const { scene, snapshot } = playback;
    audio.follow(scene, before, snapshot, { tank: scene.player, yaw: view.camera.yaw }, settings);
    if (isPlaying) rumble(scene, before, snapshot, settings.pad.rumble);
    renderer.reducedMotion = reducesMotion(settings);
    shake(renderer, playback.paused || renderer.reducedMotion ? 0 : shakeStrength(scene, snapshot), snapshot.time);
    if (!this.replay) {
      renderer.showCraters(snapshot);
      view.follow(renderer, snapshot, isPlaying ? input : undefined, this.phase === "paused" ? 0 : seconds);
      if (this.phase !== "results") view.annotate(renderer, snapshot);
    }
    host.stage.render(this.replay?.advance(renderer, seconds) ?? snapshot);
  }

  private show(playback: Playback): void {
    const { scene, snapshot } = playback;
    this.host.stage.build(scene, snapshot, qualityOf(this.host));
    const heading = headingOf(snapshot.tankRotation(scene.player, quat()));
    this.view = new FightView(heading, this.difficulty, this.scenario.mission?.leadMarker === true);
    this.input.keys.weapon = 0;
    this.playback = playback;
  }

  private stop(fault: Error): void {
    this.keepResult();
    this.pause();
    this.phase = "paused";
    this.fault = fault;
  }

  private command(): Command {
    const { renderer } = this.host.stage;
    const status = this.playback?.frameHistory.latest.mission;
    if (this.phase !== "playing" || !renderer || status?.outcome)
      return { ...NO_COMMAND, weapon: this.input.keys.weapon };
    const upgrade = status && this.upgrades.pending(status);
    return { ...this.input.command(renderer), ...(upgrade && { upgrade }) };
  }

  private followMission({ scene, snapshot, fault }: Playback): void {
    const status = snapshot.frame.mission;
    if (this.phase !== "playing") return;
    if (fault) this.stop(fault);
    else if (status && this.upgrades.isOpen(status)) this.phase = "choosing";
    if (!status?.outcome) return;
    this.keepResult();
    if (snapshot.time * TICK < status.time + AFTERMATH) return;
    this.phase = "results";
    this.replay = DeathReplay.find(scene, snapshot);
  }
}
