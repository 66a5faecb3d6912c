import type { SimContext } from "./context.ts";

/** The players and the gunners that are awake aim, and order their shots. */
export function workGuns({ state, gunnery }: SimContext): void {
  const { tick, mission } = state;
  const isBetweenRounds = mission?.duel && (mission.duel.roundWinner !== null || tick < mission.waveTick);
  const mayFire = tick <= state.lastFiringTick && !mission?.outcome && !isBetweenRounds;
  gunnery.update(mayFire, state.commands, state.orders);
}
