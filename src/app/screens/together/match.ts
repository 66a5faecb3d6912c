import type { MatchLink } from "../../../net/match-link.ts";
import type { RoomClient } from "../../../net/room-client.ts";
import { HASH_INTERVAL } from "../../../net/timing.ts";
import type { Command } from "../../../protocol/command.ts";
import { type Frame, frameDigest } from "../../../protocol/frame.ts";
import { TICKS_PER_SECOND } from "../../../protocol/rules.ts";
import type { Sight } from "../../../protocol/status.ts";
import type { Scenario } from "../../../scenario/schema.ts";
import { Attempt } from "../../fight/attempt.ts";
import { Fight } from "../../fight/fight.ts";
import type { Host } from "../../host.ts";
import { audio } from "../../viewer/audio.ts";
import type { Playback } from "../../workers/playback.ts";
import { whyStopped } from "./wording.ts";

/** Ticks behind the relay from which the match is simulated unseen, and within which it is shown again. */
const FAR_BEHIND = 5 * TICKS_PER_SECOND;
const CAUGHT_UP = TICKS_PER_SECOND / 2;
/** Milliseconds after which a choice of upgrade that has not come round is sent again. */
const RESEND = 1000;

/** One match with others. Its commands go to the relay, and it plays those that come back. It never pauses. */
export class Match extends Fight {
  /** The tick from which it is catching up, while it is. */
  private behindSince: number | undefined;
  /** For where the pointer is now, ahead of the command that says so. */
  private sight: Sight | undefined;
  private isPreviewing = false;
  private upgradeSentAt = -Infinity;
  private hasLeft = false;

  constructor(
    host: Host,
    scenario: Scenario,
    readonly link: MatchLink,
    readonly client: RoomClient,
  ) {
    super(host, scenario);
    const { game } = link.setup;
    this.difficulty = game.mode === "duel" ? "normal" : game.difficulty;
    this.attempt = new Attempt(host, this.difficulty, scenario);
    this.attempt
      .start({ seat: link.seat, turns: link.turns, onFrames: (frames) => this.report(frames) })
      .then((playback) => {
        if (!playback || this.hasLeft) return;
        this.show(playback);
        link.loaded();
      })
      .catch((error: Error) => this.stop(error));
  }

  /** 0 to 1 while it is catching up. */
  get progress(): number | undefined {
    const { behindSince, playback, link } = this;
    if (behindSince === undefined || !playback) return undefined;
    return (playback.time - behindSince) / (link.turns.latestTick - behindSince);
  }

  retry(): void {
    this.client.rematch();
  }

  interrupt(): void {
    this.input.keys.letGo();
  }

  leave(): void {
    this.hasLeft = true;
    this.attempt?.end();
    audio.stop();
  }

  /** A tab that is hidden or far behind sends nothing, so the relay gives its seat to a bot. */
  override draw(seconds: number): void {
    const { playback, link } = this;
    if (this.behindSince !== undefined) return;
    if (playback && this.isBehind(playback, FAR_BEHIND)) this.catchUp(playback);
    else super.draw(seconds);
    if (this.behindSince !== undefined || this.fault || this.phase === "results") return;
    const isPlayedOut =
      !playback || (playback.latest.tick >= link.turns.latestTick && !playback.latest.mission?.outcome);
    const reason = whyStopped(link, isPlayedOut);
    if (reason) this.stop(new Error(reason));
  }

  protected advance(playback: Playback, seconds: number): void {
    const { link } = this;
    if (this.phase === "briefing" && link.turns.latestTick > 0) this.play();
    const command = this.command();
    if (!this.fault) link.send(this.withUpgradeOnce(command));
    this.preview(command);
    // The worker is asked in one drawn frame for what the next will show, so turns are needed that much sooner.
    playback.speed = playback.latest.hash ? 1 : link.turns.pace(playback.time + seconds * TICKS_PER_SECOND);
    playback.paused = this.fault !== undefined;
    playback.advance(seconds);
    const { player } = playback.snapshot.frame;
    if (player && this.sight && command.aim) player.sight = this.sight;
  }

  protected override stop(fault: Error): void {
    super.stop(fault);
    this.attempt?.end();
  }

  private withUpgradeOnce({ upgrade, ...command }: Command): Command {
    if (!upgrade || performance.now() < this.upgradeSentAt + RESEND) return command;
    this.upgradeSentAt = performance.now();
    return { ...command, upgrade };
  }

  private async preview(command: Command): Promise<void> {
    if (this.isPreviewing || !command.aim) return;
    this.isPreviewing = true;
    // A worker that has died is reported by the playback.
    this.sight = await this.host.sim.preview(command).catch(() => undefined);
    this.isPreviewing = false;
  }

  private isBehind({ time, latest, fault }: Playback, ticks: number): boolean {
    return this.link.turns.latestTick - time > ticks && latest.hash === null && !(fault || this.fault || this.hasLeft);
  }

  private async catchUp(playback: Playback): Promise<void> {
    this.behindSince = playback.time;
    this.input.keys.letGo();
    while (this.isBehind(playback, CAUGHT_UP)) {
      await playback.reach(this.link.turns.latestTick);
      // Frames that were asked for earlier may still be on their way.
      await new Promise((resolve) => setTimeout(resolve));
    }
    playback.seek(playback.latest.tick);
    this.behindSince = undefined;
  }

  private report(frames: Frame[]): void {
    for (const frame of frames) {
      if (frame.tick % HASH_INTERVAL === 0) this.link.report(frame.tick, frameDigest(frame));
      if (frame.hash !== null) this.link.finish();
    }
  }
}
