import { scenarioFor } from "../../game/together/match.ts";
import type { MatchLink } from "../../net/match-link.ts";
import { HASH_INTERVAL, TICK_MS } from "../../net/timing.ts";
import { frameDigest } from "../../protocol/frame.ts";
import { captureFrame } from "../../sim/frames.ts";
import { Sim } from "../../sim/sim.ts";
import { speedOf } from "../../sim/state/motion.ts";
import { ScriptedInput } from "./scripted-input.ts";

/** m/s, below which a hull counts as standing. */
const STANDING = 0.1;

/** Plays a seat of a match as the page does, with a real sim and no screen. */
export class HeadlessPlayer {
  /** Those that it reported. */
  readonly hashes: string[] = [];
  /** Milliseconds from each press of the throttle, with the hull standing, to the frame in which it moved. */
  readonly responses: number[] = [];
  frames = 0;
  /** Those that had to stop short, for want of a turn. */
  starvedFrames = 0;
  private readonly input: ScriptedInput;
  private shownTick = 0;
  private lastFrameAt: number | undefined;
  private throttle = 0;
  private pressedAt: number | undefined;

  /** For a duel, Endless or a hosted mission. The campaign's files need a bundler. */
  static async create(link: MatchLink, havok: WebAssembly.Module): Promise<HeadlessPlayer> {
    const scenario = scenarioFor(link.setup, () => undefined);
    return new HeadlessPlayer(link, await Sim.create(scenario, havok));
  }

  private constructor(
    readonly link: MatchLink,
    readonly sim: Sim,
  ) {
    this.input = new ScriptedInput(link.seat);
    sim.seat = link.seat;
    link.loaded();
  }

  /** `now` is by the link's clock. */
  frame(now: number): void {
    const { link, sim } = this;
    const { turns } = link;
    if (turns.latestTick === 0 || sim.hash !== null) return;
    const elapsed = now - (this.lastFrameAt ?? now);
    this.lastFrameAt = now;
    const wanted = this.shownTick + (turns.pace(this.shownTick, now) * elapsed) / TICK_MS;
    this.shownTick = Math.min(wanted, turns.latestTick);
    this.frames++;
    if (wanted > turns.latestTick) this.starvedFrames++;
    while (sim.tick + 1 <= this.shownTick && sim.hash === null) this.step();
    if (sim.hash !== null) return void link.finish();

    const command = this.input.command(now);
    this.timeResponse(command.throttle, now);
    link.send(command, now);
  }

  private step(): void {
    const { link, sim } = this;
    for (const command of link.turns.between(sim.tick, sim.tick + 1)) sim.submit(command);
    sim.step();
    if (sim.tick % HASH_INTERVAL !== 0) return;
    const hash = frameDigest(captureFrame(sim));
    this.hashes.push(hash);
    link.report(sim.tick, hash);
  }

  private timeResponse(throttle: number, now: number): void {
    const { sim, link } = this;
    const speed = speedOf(sim.state.units, sim.state.players[link.seat]);
    const isDriven = sim.state.commands[link.seat].throttle > 0;
    // A hit can rock the hull too, so the key must have reached the sim.
    if (this.pressedAt !== undefined && isDriven && speed > STANDING) {
      this.responses.push(now - this.pressedAt);
      this.pressedAt = undefined;
    }
    if (throttle > this.throttle) this.pressedAt = !isDriven && Math.abs(speed) < STANDING ? now : undefined;
    this.throttle = throttle;
  }
}
