import type { MatchSetup } from "../../game/together/setup.ts";
import { InputError } from "../../io/error.ts";
import type { StampedCommand } from "../../protocol/command.ts";
import { rounded } from "../../replay/numbers.ts";
import { type Clock, Timer } from "../clock.ts";
import type { Desync, MatchEnd, MessageOf } from "../messages.ts";
import { TICK_MS, TURN_MS, TURN_TICKS } from "../timing.ts";
import { DesyncDetector } from "./desync-detector.ts";
import { duration, type Limits } from "./limits.ts";
import type { Peer } from "./peer.ts";
import { Player } from "./player.ts";
import { TurnLog } from "./turn-log.ts";

export type MatchMessage = MessageOf<"loaded" | "command" | "hashes" | "finish">;

/** Milliseconds. A relay that was held up for longer, as by sleep, does not make the time up. */
const MOST_LATE = 250;

/** Bundles one match's commands into turns, by a clock that waits for nobody. */
export class Match {
  readonly players: Player[];
  end: MatchEnd | undefined;
  private readonly log = new TurnLog();
  private readonly detector: DesyncDetector;
  private readonly timer: Timer;
  private desync: Desync | undefined;
  /** By the clock. It is unset while the clients load. */
  private turnDue: number | undefined;
  private mostFinishedAt: number | undefined;
  private status: string;

  constructor(
    readonly id: number,
    private readonly setup: MatchSetup,
    private readonly limits: Limits,
    private readonly clock: Clock,
    private readonly onEnd: () => void,
  ) {
    this.players = setup.seats.map(({ isBot }, seat) => new Player(seat, isBot));
    this.detector = new DesyncDetector(this.players, limits.voteTime);
    this.status = this.statusText();
    this.timer = new Timer(clock);
    this.timer.set(limits.loadTime, () => this.startClock());
  }

  /** Milliseconds of play. */
  private get time(): number {
    return this.log.tick * TICK_MS;
  }

  /** `resumeTick` is how far the client has the turns, if it has the setup. */
  connect(player: Player, peer: Peer, resumeTick?: number): void {
    const { id: match, setup, log } = this;
    Object.assign(player, { peer, isLive: false });
    if (resumeTick === undefined) peer.send({ type: "match", match, setup, seat: player.seat, tick: log.tick });
    this.catchUp(player, peer, resumeTick ?? 0);
  }

  disconnect(player: Player): void {
    Object.assign(player, { peer: undefined, isLive: false });
    this.startIfLoaded();
  }

  receive(player: Player, message: MatchMessage): void {
    if (this.end) return;
    const { time } = this;
    player.heardAt = time;
    if (message.type === "command") player.give(rounded(message.command), time);
    else if (message.type === "finish") player.hasFinished = true;
    else if (message.type === "loaded") {
      player.isLoaded = true;
      this.startIfLoaded();
    } else {
      for (const [tick, hash] of message.hashes) {
        if (tick > this.log.tick) throw new InputError(`A hash came for tick ${tick}, which has not been played.`);
        this.detector.report(player.seat, tick, hash, time);
      }
    }
  }

  stop(): void {
    this.timer.clear();
  }

  /** Each piece waits for the last to be taken, and for the relay's other work. */
  private catchUp(player: Player, peer: Peer, afterTick: number): void {
    if (player.peer !== peer) return;
    if (afterTick < this.log.tick) {
      const { tick, text } = this.log.pieceAfter(afterTick);
      peer.sendText(text, () => setImmediate(() => this.catchUp(player, peer, tick)));
    } else {
      player.isLive = true;
      peer.sendText(this.status);
    }
  }

  private startIfLoaded(): void {
    if (this.turnDue === undefined && this.players.every(({ peer, isLoaded }) => isLoaded || !peer)) this.startClock();
  }

  private startClock(): void {
    this.turnDue = this.clock.now();
    this.scheduleTurn(this.turnDue);
  }

  private scheduleTurn(lastDue: number): void {
    const now = this.clock.now();
    const due = Math.max(lastDue + TURN_MS, now - MOST_LATE);
    this.turnDue = due;
    this.timer.set(Math.max(0, due - now), () => {
      this.playTurn();
      if (this.end) this.onEnd();
      else this.scheduleTurn(due);
    });
  }

  private playTurn(): void {
    const { log, players, time } = this;
    this.judgeHashes();
    const commands: StampedCommand[] = [];
    for (const player of players) {
      const command = player.take(time, this.limits);
      if (command) commands.push({ tick: log.tick + 1, seat: player.seat, command });
    }
    this.broadcast(log.add(log.tick + TURN_TICKS, commands));
    if (this.isFinished()) this.end ??= { cause: "finished", reason: "The match is over." };
    if (this.time >= this.limits.matchTime)
      this.end ??= { cause: "too-long", reason: `A match may last at most ${duration(this.limits.matchTime)}.` };
    const status = this.statusText();
    if (status !== this.status) this.broadcast(status);
    this.status = status;
  }

  private judgeHashes(): void {
    const desync = this.detector.judge(this.time);
    if (!desync) return;
    this.desync = desync;
    const names = new Intl.ListFormat("en-GB").format(desync.seats.map((seat) => this.setup.seats[seat].name));
    const reason = `The games of ${names} differ at tick ${desync.tick}. There is no telling which is right, so the match has stopped.`;
    if (desync.isTie) this.end = { cause: "desync", reason };
    else for (const seat of desync.seats) this.players[seat].putOutOfStep();
  }

  /** All who are there and awake must say so. But a minority cannot keep the rest waiting for long. */
  private isFinished(): boolean {
    const { time, limits } = this;
    const voters = this.players.filter(({ hasVote }) => hasVote);
    const finished = voters.filter(({ hasFinished }) => hasFinished).length;
    if (finished === 0 || this.detector.isDisputed) return false;
    const playing = voters.filter((each) => !each.hasFinished && each.peer && time - each.heardAt < limits.botTime);
    this.mostFinishedAt = finished > playing.length ? (this.mostFinishedAt ?? time) : undefined;
    return playing.length === 0 || time - (this.mostFinishedAt ?? time) >= limits.voteTime;
  }

  private statusText(): string {
    const { players, desync, end } = this;
    const status: MessageOf<"status"> = { type: "status", control: players.map(({ control }) => control), desync, end };
    return JSON.stringify(status);
  }

  private broadcast(text: string): void {
    for (const { peer, isLive } of this.players) if (isLive) peer?.sendText(text);
  }
}
