import { randomBytes } from "node:crypto";
import { type Entrant, FIRST_GAME, type Game } from "../../game/together/setup.ts";
import { InputError } from "../../io/error.ts";
import { MOST_SEATS } from "../../protocol/rules.ts";
import type { Timer } from "../clock.ts";
import type { Peer } from "./peer.ts";
import type { Player } from "./player.ts";

export type Member = {
  entrant: Entrant;
  /** Whoever has it has the seat. A bot has none, nor has someone who left for good. */
  token?: string;
  peer?: Peer;
  /** The game that the peer was last told of. */
  knownGame?: Game;
  /** Runs while they are away. */
  absence?: Timer;
  /** They have left, or been away for too long. The seat goes as soon as no match needs it. */
  isGone?: boolean;
  wantsRematch?: boolean;
  /** Their seat in the latest match. */
  player?: Player;
};

/** Who sits where in a room, and what they will play. What is not allowed throws an `InputError`. */
export class Lobby {
  members: Member[] = [];
  game = FIRST_GAME;

  /** In order of arrival, so the first is the host. */
  get people(): Member[] {
    return this.members.filter(({ entrant, isGone }) => !entrant.isBot && !isGone);
  }

  addPerson(name: string): Member {
    return Object.assign(this.add(name, false), { token: randomBytes(16).toString("hex") });
  }

  addBot(): void {
    let number = 1;
    while (this.members.some(({ entrant }) => entrant.name === `Bot ${number}`)) number++;
    this.add(`Bot ${number}`, true);
  }

  at(seat: number): Member {
    if (seat >= this.members.length) throw new InputError("That seat is empty.");
    return this.members[seat];
  }

  requireHost(member: Member, action: string): void {
    if (member !== this.people[0]) throw new InputError(`Only the host can ${action}.`);
  }

  chooseTeam(chooser: Member, seat: number, team: Entrant["team"]): void {
    const member = this.at(seat);
    if (member.entrant.isBot) this.requireHost(chooser, "choose a bot's team");
    else if (member !== chooser) throw new InputError("Each player chooses their own team.");
    member.entrant = { ...member.entrant, team };
  }

  setGame(game: Game): void {
    this.game = game;
    this.forgetRematch();
  }

  forgetRematch(): void {
    for (const member of this.members) member.wantsRematch = false;
  }

  /** Why a match cannot start, if it cannot. */
  get hindrance(): string | undefined {
    const { game, members } = this;
    if (members.length < 2) return "A match needs two seats. Share the link, or add a bot.";
    const isOneSided = game.mode === "duel" && game.inTeams && (this.sizeOf(0) === 0 || this.sizeOf(1) === 0);
    return isOneSided ? "A duel in teams needs somebody on each team." : undefined;
  }

  private sizeOf(team: Entrant["team"]): number {
    return this.members.filter(({ entrant }) => entrant.team === team).length;
  }

  private add(name: string, isBot: boolean): Member {
    if (this.members.length >= MOST_SEATS) throw new InputError(`This room is full: it has ${MOST_SEATS} seats.`);
    const member: Member = { entrant: { name, team: this.sizeOf(1) < this.sizeOf(0) ? 1 : 0, isBot } };
    this.members.push(member);
    return member;
  }
}
