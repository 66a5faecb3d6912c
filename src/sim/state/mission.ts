import { TICKS_PER_SECOND } from "../../protocol/rules.ts";
import type { DuelStatus, MissionStatus } from "../../protocol/status.ts";
import type { Upgrade } from "../../protocol/upgrades.ts";
import type { MissionSettings } from "../mission/settings.ts";
import type { Units } from "./units.ts";

/** Ticks before a duel's round in which tanks may drive, but not fire. */
export const COUNTDOWN: number = 3 * TICKS_PER_SECOND;

/** One pull of a player's trigger, which may be a burst, and how it has been counted. */
type Pull = { seat: number; isCounted: boolean; hasHit: boolean };

/** What a mission keeps for one player. */
export type SeatState = {
  /** Frames share these two, so they are replaced and never changed. */
  offer: readonly Upgrade[];
  upgrades: readonly Upgrade[];
  /** Its pulls of the trigger that have landed, and those that hurt an enemy. */
  shots: number;
  hits: number;
  latestPull: Pull;
};

/** `endedAt` is the tick on which the latest round was decided. */
export type DuelState = DuelStatus & { endedAt: number };

export type MissionState = {
  readonly settings: MissionSettings;
  /** The enemies that can be destroyed, and the convoy tanks of the players' team. A duel has neither. */
  readonly enemies: number[];
  readonly wards: number[];

  /** A duel that any team has won is "won". */
  outcome: MissionStatus["outcome"];
  /** Seconds until the outcome, or so far. */
  time: number;
  wave: number;
  /** When this wave's first units were due. */
  waveTick: number;
  destroyed: number;
  escaped: number;
  killPoints: number;
  /** Each wreck, and the tick on which it is cleared from the field. */
  wrecks: { unit: number; until: number }[];

  readonly seats: SeatState[];
  /** By shell, for those in the air. */
  readonly pulls: Map<number, Pull>;
  readonly duel: DuelState | undefined;
};

export function createMission(settings: MissionSettings, units: Units, players: number[]): MissionState {
  const isDuel = settings.goal === "duel";
  const isEnemy = (unit: number): boolean => units.teams[unit] !== units.teams[players[0]];
  const others = isDuel ? [] : units.order;
  return {
    settings,
    enemies: others.filter((unit) => isEnemy(unit) && !units.invulnerable[unit]),
    wards: others.filter((unit) => !isEnemy(unit) && units.settings[unit].driver?.kind === "convoy"),
    outcome: null,
    time: 0,
    wave: 1,
    waveTick: isDuel ? COUNTDOWN : 0,
    destroyed: 0,
    escaped: 0,
    killPoints: 0,
    wrecks: [],
    seats: players.map((_, seat) => ({
      offer: [],
      upgrades: [],
      shots: 0,
      hits: 0,
      latestPull: { seat, isCounted: false, hasHit: false },
    })),
    pulls: new Map(),
    duel: isDuel ? { wins: units.teamNames.map(() => 0), roundWinner: null, endedAt: 0 } : undefined,
  };
}
