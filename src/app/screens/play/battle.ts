import type { Mission } from "../../../game/campaign/campaign.ts";
import { atDifficulty } from "../../../game/difficulty.ts";
import { Deployment } from "../../../game/sentries/deployment.ts";
import type { InterpolatedFrame } from "../../../protocol/interpolated-frame.ts";
import { Attempt } from "../../fight/attempt.ts";
import { Fight } from "../../fight/fight.ts";
import { UpgradeChoice } from "../../fight/upgrade-choice.ts";
import { DeathReplay } from "../../fight/view/death.ts";
import type { Host } from "../../host.ts";
import { type Detour, startDetour } from "../../replays/detour.ts";
import { audio } from "../../viewer/audio.ts";
import type { Playback } from "../../workers/playback.ts";
import { Scorekeeper } from "./scorekeeper.ts";

/** Seconds of one frame, at most: a slow machine gets slow motion, not a game that jumps. */
const LONGEST_FRAME = 0.1;

/** Those whose player is away, watching the replay. */
const waiting = new WeakMap<Detour, Battle>();

/** One mission being played alone, from its briefing to its results, as often as it is retried. */
export class Battle extends Fight {
  /** What paused the game, if the player did not. */
  interruption: string | undefined;
  readonly deployment: Deployment;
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
    host: Host,
    readonly mission: Mission,
  ) {
    super(host, mission.scenario());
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
    this.attempt = new Attempt(host, difficulty, scenario, mission);
    this.attempt
      .start({ ...mission.own?.modules, command: () => this.command(), withBots: true })
      .then((playback) => playback && !this.hasLeft && this.show(playback))
      // A user's own mission may run their code, whose faults are not the page's.
      .catch((error: Error) => (mission.own ? this.stop(error) : host.fail(error)));
  }

  brief(): void {
    this.phase = "briefing";
  }

  /** To the sentries if there are any, and otherwise to the fight. */
  override begin(): void {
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

  override pause(interruption?: string): void {
    if (this.phase === "playing") {
      this.interruption = interruption;
      audio.suspend();
    }
    super.pause();
  }

  interrupt(reason?: string): void {
    this.pause(reason);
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

  override keepResult(): void {
    const status = this.playback?.snapshot.frame.mission;
    if (status) this.scorekeeper?.keep(status);
  }

  override draw(seconds: number): void {
    super.draw(Math.min(seconds, LONGEST_FRAME));
  }

  protected advance(playback: Playback, seconds: number): void {
    playback.paused = this.phase !== "playing" && this.phase !== "results";
    playback.advance(seconds);
  }

  protected override showResults(snapshot: InterpolatedFrame): void {
    super.showResults(snapshot);
    this.replay = DeathReplay.find((this.playback as Playback).scene, snapshot);
  }
}
