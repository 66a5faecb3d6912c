import { randomBytes, randomInt } from "node:crypto";
import type { Game } from "../../game/together/setup.ts";
import { InputError } from "../../io/error.ts";
import { type Clock, Timer } from "../clock.ts";
import type { ClientMessage, MessageOf } from "../messages.ts";
import { duration, type Limits } from "./limits.ts";
import { Lobby, type Member } from "./lobby.ts";
import { Match } from "./match.ts";
import type { Peer } from "./peer.ts";
import type { ScenarioChecker } from "./scenario-checker.ts";

export type RoomServices = { limits: Limits; clock: Clock; checker: ScenarioChecker; onClose(room: Room): void };

/** A lobby, the connections of those in it, and its latest match. */
export class Room {
  readonly code = randomBytes(10).toString("hex");
  private readonly lobby = new Lobby();
  private readonly idleTimer: Timer;
  private activeAt = 0;
  /** It is kept when it is over, for anybody who missed its end. */
  private match: Match | undefined;
  private gameInCheck: Game | undefined;

  /** `address` is its maker's. */
  constructor(
    readonly address: string,
    private readonly services: RoomServices,
  ) {
    this.idleTimer = new Timer(services.clock);
    this.idleTimer.set(services.limits.roomIdleTime, () => this.closeIfIdle());
  }

  private get isPlaying(): boolean {
    return this.match !== undefined && !this.match.end;
  }

  join(peer: Peer, { name, token, resume }: MessageOf<"hello">): void {
    const { lobby, match, isPlaying } = this;
    const known = token === undefined ? undefined : lobby.members.find((member) => member.token === token);
    if (!known && isPlaying) throw new InputError("This room is in a match. Open the link again when it is over.");
    const member = known ?? lobby.addPerson(name);
    this.dismiss(member, "This seat was opened in another tab.");
    Object.assign(member, { peer, knownGame: undefined, isGone: false });
    this.activeAt = this.services.clock.now();
    peer.listener = {
      message: (message) => this.receive(member, peer, message),
      close: () => this.keepSeat(member),
      pings: () => lobby.members.map((each) => each.peer?.ping ?? null),
    };
    const isResumed = member.player !== undefined && resume?.match === match?.id;
    peer.send({ type: "welcome", code: this.code, token: member.token as string, isResumed });
    this.announce();
    if (member.player && (isResumed || isPlaying))
      match?.connect(member.player, peer, isResumed ? resume?.tick : undefined);
  }

  close(reason: string): void {
    for (const member of this.lobby.members) this.dismiss(member, reason);
    this.match?.stop();
    this.idleTimer.clear();
    this.gameInCheck = undefined;
    this.services.onClose(this);
  }

  private receive(member: Member, peer: Peer, message: ClientMessage): void {
    this.activeAt = this.services.clock.now();
    if ("match" in message) {
      if (member.player && message.match === this.match?.id) this.match.receive(member.player, message);
      return;
    }
    try {
      this.obey(member, peer, message);
      this.update();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      peer.send({ type: "notice", text: error.message });
    }
  }

  private obey(member: Member, peer: Peer, message: ClientMessage): void {
    const { lobby } = this;
    if (message.type === "leave") this.expel(member, "You left the room.");
    else if (message.type === "rematch") {
      if (!this.match) throw new InputError("There has been no match yet.");
      member.wantsRematch = true;
    } else if (this.isPlaying) throw new InputError("That must wait until the match is over.");
    else if (message.type === "rename") member.entrant = { ...member.entrant, name: message.name };
    else if (message.type === "team") lobby.chooseTeam(member, message.seat, message.team);
    else {
      lobby.requireHost(member, "do that");
      if (message.type === "game") this.setGame(peer, message.game);
      else if (message.type === "add-bot") lobby.addBot();
      else if (message.type === "remove") this.expel(lobby.at(message.seat), "The host removed you from the room.");
      else if (this.hindrance) throw new InputError(this.hindrance);
      else this.start();
    }
  }

  private get hindrance(): string | undefined {
    return this.gameInCheck ? "The mission is still being checked." : this.lobby.hindrance;
  }

  private setGame(peer: Peer, game: Game): void {
    const { lobby } = this;
    if (game.mode !== "hosted" || (lobby.game.mode === "hosted" && lobby.game.scenario === game.scenario)) {
      this.gameInCheck = undefined;
      lobby.setGame(game);
      return;
    }
    void this.services.checker.check(game.scenario, peer.address).then((fault) => {
      if (this.gameInCheck !== game) return;
      this.gameInCheck = undefined;
      if (fault) peer.send({ type: "notice", text: fault });
      else lobby.setGame(game);
      this.update();
    });
    this.gameInCheck = game;
  }

  private start(): void {
    const { lobby, services } = this;
    const setup = { game: lobby.game, seed: randomInt(2 ** 31), seats: lobby.members.map(({ entrant }) => entrant) };
    // A catch-up on the last match must not run on into this one.
    for (const player of this.match?.players ?? []) this.match?.disconnect(player);
    const match = new Match((this.match?.id ?? 0) + 1, setup, services.limits, services.clock, () => this.update());
    this.match = match;
    lobby.forgetRematch();
    for (const [seat, member] of lobby.members.entries()) {
      member.player = match.players[seat];
      if (member.peer) match.connect(member.player, member.peer);
    }
  }

  /** Ends a member's connection, and any wait for their return. */
  private dismiss(member: Member, reason: string): void {
    const { peer, player } = member;
    member.absence?.clear();
    member.peer = undefined;
    if (!peer) return;
    peer.listener = undefined;
    peer.refuse(reason);
    if (player) this.match?.disconnect(player);
  }

  private expel(member: Member, reason: string): void {
    this.dismiss(member, reason);
    Object.assign(member, { token: undefined, isGone: true });
  }

  private keepSeat(member: Member): void {
    member.peer = undefined;
    if (member.player) this.match?.disconnect(member.player);
    member.absence = new Timer(this.services.clock);
    member.absence.set(this.services.limits.seatTime, () => {
      member.isGone = true;
      this.update();
    });
    this.announce();
  }

  /** Does what follows from a change, and tells everyone. */
  private update(): void {
    const { lobby } = this;
    if (lobby.people.length === 0) return void this.close("The room is closed.");
    if (!this.isPlaying) {
      lobby.members = lobby.members.filter(({ isGone }) => !isGone);
      const present = lobby.people.filter(({ peer }) => peer);
      if (present.length > 0 && present.every(({ wantsRematch }) => wantsRematch)) {
        const text = this.hindrance;
        lobby.forgetRematch();
        if (text) for (const { peer } of present) peer?.send({ type: "notice", text });
        else this.start();
      }
    }
    this.announce();
  }

  private announce(): void {
    const { members, people, game } = this.lobby;
    const seats = members.map(({ entrant, peer, wantsRematch = false }) => {
      return { ...entrant, isPresent: entrant.isBot || peer !== undefined, ping: peer?.ping ?? null, wantsRematch };
    });
    const lobby = { type: "lobby", host: members.indexOf(people[0]), seats, isPlaying: this.isPlaying } as const;
    for (const [seat, member] of members.entries()) {
      member.peer?.send({ ...lobby, seat, game: member.knownGame === game ? undefined : game });
      member.knownGame = game;
    }
  }

  private closeIfIdle(): void {
    const { clock, limits } = this.services;
    const left = this.activeAt + limits.roomIdleTime - clock.now();
    if (left > 0) this.idleTimer.set(left, () => this.closeIfIdle());
    else this.close(`The room was closed, since nothing happened in it for ${duration(limits.roomIdleTime)}.`);
  }
}
