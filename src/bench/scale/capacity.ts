import { clamp } from "../../math/scalar.ts";
import { FEWEST_GUNNERS, MOST_GUNNERS } from "./scene.ts";

/** The search ends when a count that keeps up and one that does not are within this fraction of each other. */
const CLOSE_ENOUGH = 0.05;
const FIRST_TRY = 1000;

/** The most gunners for which `realTimeAt` gives at least 1, or null if not even the fewest do. No answer ends the search. */
export async function findCapacity(
  realTimeAt: (gunners: number) => Promise<number | undefined>,
): Promise<number | null> {
  let holds = 0;
  let fails = Infinity;
  for (let gunners = FIRST_TRY; ; ) {
    const realTime = await realTimeAt(gunners);
    if (realTime === undefined) return null;
    if (realTime >= 1) holds = gunners;
    else fails = gunners;
    const step = Math.max(1, Math.floor(CLOSE_ENOUGH * gunners));
    if (holds === MOST_GUNNERS || fails === FEWEST_GUNNERS || fails - holds <= step) return holds || null;
    // Cost is close to proportional. Each try is kept well inside the bracket, so that noise cannot stall the search.
    const inset = Math.min(step, Math.floor((fails - holds) / 2));
    gunners = clamp(clamp(Math.round(gunners * realTime), holds + inset, fails - inset), FEWEST_GUNNERS, MOST_GUNNERS);
  }
}
