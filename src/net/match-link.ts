import type { MatchSetup } from "../game/together/setup.ts";
import type { Command } from "../protocol/command.ts";
import { type Clock, Timer } from "./clock.ts";
import { CommandSender } from "./command-sender.ts";
import {
  type ClientMessage,
  type Control,
  type Desync,
  type MatchEnd,
  type MessageOf,
  MOST_HASHES,
} from "./messages.ts";
import { TurnQueue } from "./turn-queue.ts";

/** Milliseconds between messages of hashes. While a client catches up, each then holds many. */
const REPORT_GAP = 100;

/** A client's part in one match. It lasts through a reconnection. */
export class MatchLink {
  readonly id: number;
  readonly setup: MatchSetup;
  /** In this match. The lobby's seats move up when somebody leaves. */
  readonly seat: number;
  readonly turns: TurnQueue;
  /** How far the match had gone when this client joined: 0, unless it has to catch up. */
  readonly joinedAt: number;
  /** Who drives each seat. */
  control: Control[];
  /** The latest. */
  desync: Desync | undefined;
  /** Once it is set, no more turns will come. */
  end: MatchEnd | undefined;
  private readonly commands: CommandSender;
  private readonly hashes: [number, string][] = [];
  private readonly reportTimer: Timer;
  private readonly said = new Set<"loaded" | "finish">();

  /** `transmit` gives false while there is no connection. */
  constructor(
    { match, setup, seat, tick }: MessageOf<"match">,
    private readonly transmit: (message: ClientMessage) => boolean,
    private readonly clock: Clock,
  ) {
    this.id = match;
    this.setup = setup;
    this.seat = seat;
    this.joinedAt = tick;
    this.control = setup.seats.map(({ isBot }) => (isBot ? "bot" : "person"));
    this.turns = new TurnQueue(clock);
    this.commands = new CommandSender((command) => transmit({ type: "command", match, command }), clock);
    this.reportTimer = new Timer(clock);
  }

  get isOver(): boolean {
    return this.end !== undefined;
  }

  /** The relay starts its clock when everyone has said so. */
  loaded(): void {
    this.say("loaded");
  }

  /** Call it in each drawn frame while the player has control. Give a `mark` or an `upgrade` only once. */
  send(command: Command, now = this.clock.now()): void {
    if (!this.isOver) this.commands.send(command, now);
  }

  /** For each tick that is a multiple of `HASH_INTERVAL`. */
  report(tick: number, hash: string): void {
    if (this.isOver) return;
    this.hashes.push([tick, hash]);
    if (!this.reportTimer.isSet) this.sendHashes();
  }

  /** Says that this client's sim has come to the end. */
  finish(): void {
    // The last hashes go first, or the match could end before a desync in them was seen.
    this.sendHashes();
    this.say("finish");
  }

  /** After a reconnection, says again what may have been lost. */
  resume(): void {
    this.sendHashes();
    for (const type of this.said) this.transmit({ type, match: this.id });
  }

  private say(type: "loaded" | "finish"): void {
    if (!this.said.has(type)) this.transmit({ type, match: this.id });
    this.said.add(type);
  }

  private sendHashes(): void {
    const hashes = this.hashes.slice(0, MOST_HASHES);
    if (hashes.length === 0 || !this.transmit({ type: "hashes", match: this.id, hashes })) return;
    this.hashes.splice(0, hashes.length);
    this.reportTimer.set(REPORT_GAP, () => this.sendHashes());
  }
}
