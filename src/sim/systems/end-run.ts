import { TICK } from "../../protocol/rules.ts";
import { hashOf } from "../state/hash.ts";
import type { SimContext } from "./context.ts";

/** Seconds that the field goes on moving after a mission's outcome. */
const WIND_DOWN = 4;

/** A run is over once its time is up and the last shell has landed. */
export function endRun({ state }: SimContext): void {
  const { tick, mission, shells, orders } = state;
  const timeIsUp = mission ? mission.outcome && tick * TICK >= mission.time + WIND_DOWN : tick >= state.lastFiringTick;
  if (timeIsUp && shells.flying.length === 0 && orders.length === 0) state.hash ??= hashOf(state);
}
