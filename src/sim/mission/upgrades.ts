import { createRandom } from "../../math/random.ts";
import { UPGRADE_NAMES, type Upgrade } from "../../protocol/upgrades.ts";
import type { MissionState, SeatState } from "../state/mission.ts";
import type { SimState } from "../state/state.ts";
import { isAlive } from "../state/units.ts";
import type { SimContext } from "../systems/context.ts";

const CHOICES = 3;
/** Repairs are offered only to a tank with less than this fraction of its health. */
const WORTH_REPAIRING = 0.7;
/** Beyond this many, an upgrade is no longer offered: the tank would outrun its own tracks, and its gun the tick. */
const MOST_OF_ONE = 5;
/** The factors that `UPGRADES` describes. */
const FACTORS = { armour: 1.25, loader: 0.85, charges: 1.2, propellant: 1.15, engine: 1.15 };

const timesTaken = ({ upgrades }: SeatState, upgrade: Upgrade): number =>
  upgrades.filter((taken) => taken === upgrade).length;

/** The factor on the player's top speed. */
export const enginePower = (upgrades: readonly Upgrade[]): number =>
  upgrades.reduce((soFar, taken) => (taken === "engine" ? soFar * FACTORS.engine : soFar), 1);

/** The order is the seed's and the wave's, so everyone who plays a seed alike is offered the same. */
export function offerUpgrades({ settings, units, players }: SimState, mission: MissionState, seat: number): void {
  const [player, own] = [players[seat], mission.seats[seat]];
  const random = createRandom(settings.seed, "upgrades", mission.wave);
  const isUseful = (upgrade: Upgrade): boolean =>
    upgrade === "repair"
      ? isAlive(units, player) && units.health[player] < WORTH_REPAIRING * units.fullHealth[player]
      : timesTaken(own, upgrade) < MOST_OF_ONE;
  own.offer = UPGRADE_NAMES.map((upgrade) => ({ upgrade, lot: random.between(0, 1) }))
    .sort((a, b) => a.lot - b.lot)
    .map(({ upgrade }) => upgrade)
    .filter(isUseful)
    .slice(0, CHOICES);
}

/** Says whether it was taken. One that is not on offer is ignored. A new engine is for the seat's next driver to use. */
export function takeUpgrade({ state, gunnery }: SimContext, seat: number, upgrade: Upgrade): boolean {
  const { mission, units, players } = state;
  const [player, own] = [players[seat], mission?.seats[seat]];
  if (!(own?.offer.includes(upgrade) && isAlive(units, player))) return false;
  own.offer = [];
  own.upgrades = [...own.upgrades, upgrade];
  if (upgrade === "repair") units.health[player] = units.fullHealth[player];
  if (upgrade === "armour") {
    units.health[player] += (FACTORS.armour - 1) * units.fullHealth[player];
    units.fullHealth[player] *= FACTORS.armour;
  }
  for (const { settings, context: gun } of gunnery.players[seat].weapons) {
    if (upgrade === "loader") gun.tactics.reload *= FACTORS.loader;
    if (upgrade === "charges") settings.damage *= FACTORS.charges;
    if (upgrade === "propellant") {
      gun.solverInput.speed *= FACTORS.propellant;
      gun.solverInput.time /= FACTORS.propellant;
    }
  }
  return true;
}
