import { ROUND_TIME, TICKS_PER_SECOND } from "../../protocol/rules.ts";
import { COUNTDOWN, type DuelState, type MissionState } from "../state/mission.ts";
import type { SimState } from "../state/state.ts";
import type { SimContext } from "./context.ts";
import { enterAtOnce } from "./roster.ts";

/** Ticks for which the field stays as a round left it. */
const AFTERMATH = 3 * TICKS_PER_SECOND;

/** The team that has taken the round, −1 for a draw, or null while it goes on. */
function roundWinnerOf({ units, players, tick }: SimState, { waveTick }: MissionState): number | null {
  const left = units.teamNames.map(() => 0);
  for (const unit of players) left[units.teams[unit]] += units.health[unit] / units.fullHealth[unit];
  const isTimeUp = tick >= waveTick + ROUND_TIME * TICKS_PER_SECOND;
  if (left.filter((health) => health > 0).length > 1 && !isTimeUp) return null;
  const most = Math.max(...left);
  return left.indexOf(most) === left.lastIndexOf(most) ? left.indexOf(most) : -1;
}

/** Calls each round of a duel, and starts the next from the same places. Craters and broken cover stay. */
export function refereeDuel(context: SimContext, mission: MissionState, duel: DuelState): void {
  const { state } = context;
  const { tick, units, players, shells, orders } = state;
  if (duel.roundWinner === null) {
    duel.roundWinner = roundWinnerOf(state, mission);
    if (duel.roundWinner !== null) {
      duel.endedAt = tick;
      duel.wins = duel.wins.map((wins, team) => wins + Number(team === duel.roundWinner));
      // Shells still in the air cannot undo it.
      for (const unit of players) units.invulnerable[unit] = 1;
      if (duel.wins[duel.roundWinner] >= (mission.settings.rounds ?? 1)) mission.outcome = "won";
    }
  } else if (tick >= duel.endedAt + AFTERMATH && shells.flying.length + orders.length === 0) {
    duel.roundWinner = null;
    mission.wave++;
    mission.waveTick = tick + COUNTDOWN;
    enterAtOnce(context, players);
  }
  if (tick >= state.lastFiringTick) mission.outcome ??= "time-up";
}
