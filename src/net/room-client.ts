import { version } from "../../package.json";
import { type Entrant, FIRST_GAME, type Game, LONGEST_NAME } from "../game/together/setup.ts";
import { type Clock, SYSTEM_CLOCK, Timer } from "./clock.ts";
import { unpackCommand } from "./commands.ts";
import { Connection, type Socket } from "./connection.ts";
import { MatchLink } from "./match-link.ts";
import {
  type ClientMessage,
  clientMessageSchema,
  faultIn,
  type LobbySeat,
  type RelayMessage,
  UNPRINTABLE,
} from "./messages.ts";

export type RoomOptions = {
  /** As ws://host/relay. */
  url: string;
  name: string;
  /** A room's code. Without it, a room is made. */
  room?: string;
  /** From an earlier visit to the room. If its seat has gone, a new one is taken. */
  token?: string;
  /** Called after any field has changed, the match's included, but not for each turn. */
  onChange(): void;
  /** The browser's WebSocket by default. */
  connect?(url: string): Socket;
  clock?: Clock;
};

export type Lobby = { game: Game; host: number; seats: LobbySeat[]; isPlaying: boolean };

/** Milliseconds before each try to reconnect: about as long in all as a seat is kept. */
const RETRIES = [250, 500, 1000, 2000, 4000, 4000, 4000, 4000, 4000, 4000];

function tidyName(name: string): string {
  return name.replace(UNPRINTABLE, " ").trim().slice(0, LONGEST_NAME).toWellFormed().trim() || "Player";
}

/** A seat in a room of the relay. It needs no page. */
export class RoomClient {
  /** The last three are final. With `no-relay`, none was ever reached. */
  state: "connecting" | "open" | "reconnecting" | "refused" | "lost" | "no-relay" = "connecting";
  /** Why it has ended, for the user. */
  reason = "";
  code: string | undefined;
  token: string | undefined;
  /** In the lobby, or −1 before it is known. */
  seat = -1;
  lobby: Lobby = { game: FIRST_GAME, host: 0, seats: [], isPlaying: false };
  /** Why the latest request was refused, if it was. */
  notice = "";
  /** The latest match, which stays once it is over. */
  match: MatchLink | undefined;
  private readonly clock: Clock;
  private readonly retryTimer: Timer;
  private connection: Connection;
  private retries = 0;

  constructor(private readonly options: RoomOptions) {
    this.code = options.room;
    this.token = options.token;
    this.clock = options.clock ?? SYSTEM_CLOCK;
    this.retryTimer = new Timer(this.clock);
    this.connection = this.connect();
  }

  /** Milliseconds to the relay and back, or 0 before it is known. */
  get ping(): number {
    return this.lobby.seats[this.seat]?.ping ?? 0;
  }

  rename(name: string): void {
    this.request({ type: "rename", name: tidyName(name) });
  }

  chooseTeam(seat: number, team: Entrant["team"]): void {
    this.request({ type: "team", seat, team });
  }

  /** A hosted scenario reaches `lobby.game` only once the relay has checked it. */
  setGame(game: Game): void {
    this.request({ type: "game", game });
  }

  addBot(): void {
    this.request({ type: "add-bot" });
  }

  remove(seat: number): void {
    this.request({ type: "remove", seat });
  }

  start(): void {
    this.request({ type: "start" });
  }

  rematch(): void {
    this.request({ type: "rematch" });
  }

  /** Gives up the seat. `onChange` is not called again. */
  leave(): void {
    this.send({ type: "leave" });
    this.stop("lost", "You left the room.");
  }

  private send(message: ClientMessage): boolean {
    return this.state === "open" && this.connection.send(message);
  }

  /** Checked here too, since the relay hangs up on a message that is not valid. */
  private request(message: ClientMessage): void {
    const { error } = clientMessageSchema.safeParse(message);
    const before = this.notice;
    if (error) this.notice = `That cannot be sent (${faultIn(error)}).`;
    else this.notice = this.send(message) ? "" : "There is no connection to the relay.";
    if (this.notice !== before) this.options.onChange();
  }

  private connect(): Connection {
    const { url, connect = (address) => new WebSocket(address), onChange } = this.options;
    const open = (): void => {
      const { code: room, token, match } = this;
      const name = tidyName(this.lobby.seats[this.seat]?.name ?? this.options.name);
      const resume = match && { match: match.id, tick: match.turns.latestTick };
      this.connection.send({ type: "hello", release: version, name, room, token, resume });
    };
    const message = (received: RelayMessage): void => {
      this.receive(received);
      if (received.type !== "turns" && received.type !== "welcome") onChange();
    };
    const drop = (): void => {
      this.retry();
      onChange();
    };
    return new Connection(connect(url), { open, message, drop }, this.clock);
  }

  private receive(message: RelayMessage): void {
    const { match, lobby } = this;
    if (message.type === "turns") match?.turns.add(message.tick, message.commands.map(unpackCommand));
    else if (message.type === "welcome") {
      Object.assign(this, { state: "open", code: message.code, token: message.token, retries: 0 });
      if (message.isResumed) match?.resume();
      else this.loseMatch("The match ended while you were away.");
    } else if (message.type === "ping") {
      this.send({ type: "pong" });
      this.lobby = { ...lobby, seats: lobby.seats.map((each, seat) => ({ ...each, ping: message.pings[seat] })) };
    } else if (message.type === "lobby") {
      const { seat, host, seats, isPlaying, game = lobby.game } = message;
      this.seat = seat;
      this.lobby = { game, host, seats, isPlaying };
    } else if (message.type === "match") {
      this.loseMatch("The next match began before this one had all arrived.");
      this.notice = "";
      this.match = new MatchLink(message, (sent) => this.send(sent), this.clock);
    } else if (message.type === "status") {
      if (match) Object.assign(match, { control: message.control, desync: message.desync, end: message.end });
    } else if (message.type === "notice") this.notice = message.text;
    else this.stop(this.state === "reconnecting" ? "lost" : "refused", message.reason);
  }

  private retry(): void {
    if (this.state === "connecting") this.stop("no-relay", `No relay answers at ${this.options.url}.`);
    else if (this.retries === RETRIES.length) this.stop("lost", "The connection to the relay was lost.");
    else {
      this.state = "reconnecting";
      this.retryTimer.set(RETRIES[this.retries++], () => {
        this.connection = this.connect();
      });
    }
  }

  private stop(state: "refused" | "lost" | "no-relay", reason: string): void {
    if (this.reason) return;
    this.state = state;
    this.reason = reason;
    this.loseMatch(reason);
    this.retryTimer.clear();
    this.connection.close();
  }

  private loseMatch(reason: string): void {
    if (this.match) this.match.end ??= { cause: "lost", reason };
  }
}
