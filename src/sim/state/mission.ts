import type { MissionStatus } from "../../protocol/status.ts";
import type { Upgrade } from "../../protocol/upgrades.ts";
import type { MissionSettings } from "../mission/settings.ts";
import type { Units } from "./units.ts";

/** One pull of the player's trigger, which may be a burst, and how it has been counted. */
type Pull = { isCounted: boolean; hasHit: boolean };

export type MissionState = {
  readonly settings: MissionSettings;
  /** The enemies that can be destroyed, and the convoy tanks of the player's team. */
  readonly enemies: number[];
  readonly wards: number[];

  outcome: MissionStatus["outcome"];
  /** Seconds until the outcome, or so far. */
  time: number;
  wave: number;
  /** When this wave's first units were due. */
  waveTick: number;
  destroyed: number;
  escaped: number;
  killPoints: number;
  /** Frames share these two, so they are replaced and never changed. */
  offer: readonly Upgrade[];
  upgrades: readonly Upgrade[];
  /** Each wreck, and the tick on which it is cleared from the field. */
  wrecks: { unit: number; until: number }[];

  /** The player's pulls of the trigger that have landed, and those that hurt an enemy. */
  shots: number;
  hits: number;
  /** By shell, for those in the air. */
  readonly pulls: Map<number, Pull>;
  latestPull: Pull;
};

export function createMission(settings: MissionSettings, units: Units, player: number): MissionState {
  const isEnemy = (unit: number): boolean => units.teams[unit] !== units.teams[player];
  return {
    settings,
    enemies: units.order.filter((unit) => isEnemy(unit) && !units.invulnerable[unit]),
    wards: units.order.filter((unit) => !isEnemy(unit) && units.settings[unit].driver?.kind === "convoy"),
    outcome: null,
    time: 0,
    wave: 1,
    waveTick: 0,
    destroyed: 0,
    escaped: 0,
    killPoints: 0,
    offer: [],
    upgrades: [],
    wrecks: [],
    shots: 0,
    hits: 0,
    pulls: new Map(),
    latestPull: { isCounted: false, hasHit: false },
  };
}
