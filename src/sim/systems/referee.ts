import { vec3 } from "../../math/vec3.ts";
import { TICK, TICKS_PER_SECOND } from "../../protocol/rules.ts";
import type { MissionStatus } from "../../protocol/status.ts";
import { isAtExit } from "../mission/exit.ts";
import { countMarksmanship } from "../mission/marksmanship.ts";
import { isInPlay, killPoints } from "../mission/status.ts";
import { offerUpgrades } from "../mission/upgrades.ts";
import type { MissionState } from "../state/mission.ts";
import { positionOf } from "../state/motion.ts";
import { isAlive } from "../state/units.ts";
import type { SimContext } from "./context.ts";
import { refereeDuel } from "./referee-duel.ts";
import { removeUnit } from "./roster.ts";

/** Ticks of calm between waves. */
const WAVE_GAP = 2 * TICKS_PER_SECOND;
/** Several players have no pause in which to choose an upgrade, so they get longer. */
const CHOOSING_GAP = 8 * TICKS_PER_SECOND;
/** Ticks for which a wreck stays before it is cleared from the field. A player's stays until they return. */
const WRECK_LASTS = 20 * TICKS_PER_SECOND;
/** Tanks on their way to an exit may drive figures, and cannot steer round the wreck of the one ahead. */
const LANE_WRECK_LASTS = 4 * TICKS_PER_SECOND;

const position = vec3();

/** Runs a mission: it keeps the score, calls the outcome and starts each wave. */
export function referee(context: SimContext): void {
  const { state } = context;
  const { mission, tick } = state;
  if (!mission || mission.outcome) return;
  mission.time = tick * TICK;
  countMarksmanship(mission, state);
  if (mission.duel) refereeDuel(context, mission, mission.duel);
  else refereeWaves(context, mission);
}

function refereeWaves(context: SimContext, mission: MissionState): void {
  const { state, drivers } = context;
  const { units, tick, players } = state;
  for (const event of state.events) {
    if (event.kind !== "wreck" || players.includes(event.tank)) continue;
    mission.wrecks.push({
      unit: event.tank,
      until: tick + (units.settings[event.tank].exit ? LANE_WRECK_LASTS : WRECK_LASTS),
    });
    if (!mission.enemies.includes(event.tank)) continue;
    mission.destroyed++;
    mission.killPoints += killPoints(mission.wave);
  }
  for (const { unit, until } of mission.wrecks) if (until === tick) removeUnit(context, unit);
  mission.wrecks = mission.wrecks.filter(({ until }) => until > tick);
  for (const unit of mission.enemies) {
    const { x, z } = positionOf(units, unit, position);
    if (!(isAlive(units, unit) && (drivers[unit].hasArrived?.() || isAtExit(units.settings[unit].exit, x, z))))
      continue;
    removeUnit(context, unit);
    mission.escaped++;
  }
  mission.outcome = outcomeOf(context, mission);
  // Shells still in the air cannot undo a victory.
  if (mission.outcome === "won") for (const unit of [...players, ...mission.wards]) units.invulnerable[unit] = 1;
  if (!mission.outcome) startNextWave(context, mission);
}

function outcomeOf({ state, drivers }: SimContext, mission: MissionState): MissionStatus["outcome"] {
  const { units } = state;
  const inPlay = (unit: number): boolean => isInPlay(units, unit);
  const isEscort = mission.settings.goal === "escort";
  if (!state.players.some((unit) => isAlive(units, unit))) return "wrecked";
  if (mission.escaped > mission.settings.escapes) return "escaped";
  if (isEscort && !mission.wards.some(inPlay)) return "ward-lost";
  const isDone = isEscort
    ? mission.wards.some((ward) => inPlay(ward) && drivers[ward].hasArrived?.())
    : !mission.enemies.some(inPlay);
  return isDone ? "won" : state.tick >= state.lastFiringTick ? "time-up" : null;
}

function startNextWave({ state, gunnery }: SimContext, mission: MissionState): void {
  const { units, tick, players, waiting } = state;
  const waves = mission.enemies.filter((unit) => isInPlay(units, unit)).map((unit) => units.settings[unit].wave);
  if (waves.length === 0 || waves.some((wave) => wave <= mission.wave)) return;
  mission.wave = waves.reduce((a, b) => Math.min(a, b));
  const { repair, upgrades } = mission.settings;
  mission.waveTick = tick + (upgrades && players.length > 1 ? CHOOSING_GAP : WAVE_GAP);
  const { health, fullHealth } = units;
  for (const [seat, unit] of players.entries()) {
    if (isAlive(units, unit)) health[unit] = Math.min(fullHealth[unit], health[unit] + repair * fullHealth[unit]);
    else if (!waiting.includes(unit)) waiting.push(unit);
    if (repair > 0) gunnery.players[seat].restock();
    if (upgrades) offerUpgrades(state, mission, seat);
  }
}
