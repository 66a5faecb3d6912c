import type { Setup } from "./settings.ts";
import type { EvaluationResult, TalliedResult } from "./tally.ts";

/** The answer to "which speed gives this hit rate?". */
export type SpeedSearch = {
  wanted: number;
  predictor: string;
  /** m/s; null if the rate stayed on one side of the wanted one at every speed tried. */
  speed: number | null;
  /** The speeds at which the ends of the rate's interval cross the wanted rate; null beyond those tried. */
  speedLow: number | null;
  speedHigh: number | null;
  /** All that was measured of this predictor, the slowest first. */
  tried: EvaluationResult[];
};

/** The most speeds that a search adds. */
export const SEARCH_ROUNDS = 7;
/** A rate this near the wanted one ends the search. */
const NEAR = 0.005;
/** Seconds: the shortest and longest flights that it goes to. */
const FLIGHT = { least: 0.01, most: 30 };

/** The speed at which a line through the results first rises to `wanted`. */
function crossing(results: EvaluationResult[], part: "rate" | "rateLow" | "rateHigh", wanted: number): number | null {
  const above = results.findIndex((result) => (result[part] ?? 0) >= wanted);
  if (above < 1) return null;
  const [slow, fast] = [results[above - 1], results[above]];
  const fraction = (wanted - (slow[part] ?? 0)) / (Number(fast[part]) - (slow[part] ?? 0));
  return Number((slow.speed + fraction * (fast.speed - slow.speed)).toPrecision(3));
}

/** `known` are one predictor's cells. `fire` measures another speed, or gives nothing once the work is stopped. */
export async function searchSpeed(
  known: TalliedResult[],
  wanted: number,
  { distance }: Setup,
  fire: (speed: number) => Promise<TalliedResult | undefined>,
): Promise<{ search: SpeedSearch; nearest: TalliedResult }> {
  const cells = [...known];
  const off = ({ result }: TalliedResult): number => Math.abs((result.rate ?? Infinity) - wanted);
  const sorted = (): EvaluationResult[] => cells.map(({ result }) => result).sort((a, b) => a.speed - b.speed);
  for (let round = 0; round < SEARCH_ROUNDS && !cells.some((cell) => off(cell) <= NEAR); round++) {
    const results = sorted();
    const outside = Number(results[0].rate) >= wanted ? results[0].speed / 2 : 2 * results[results.length - 1].speed;
    const speed = crossing(results, "rate", wanted) ?? Number(outside.toPrecision(3));
    if (
      results.some((result) => result.speed === speed) ||
      distance / speed < FLIGHT.least ||
      distance / speed > FLIGHT.most
    )
      break;
    const cell = await fire(speed);
    if (!cell) break;
    cells.push(cell);
  }
  const tried = sorted();
  const nearest = cells.reduce((best, cell) => (off(cell) < off(best) ? cell : best));
  const isFound = off(nearest) <= NEAR || crossing(tried, "rate", wanted) !== null;
  const { predictor, speed } = nearest.result;
  const [speedLow, speedHigh] = [crossing(tried, "rateHigh", wanted), crossing(tried, "rateLow", wanted)];
  return { search: { wanted, predictor, speed: isFound ? speed : null, speedLow, speedHigh, tried }, nearest };
}
