import type { SimContext } from "./context.ts";

/** The player and the gunners that are awake aim, and order their shots. */
export function workGuns({ state, gunnery }: SimContext): void {
  const mayFire = state.tick <= state.lastFiringTick && !state.mission?.outcome;
  gunnery.update(mayFire, state.command, state.orders);
}
