import { solveCompensated } from "../../ballistics/solvers/compensated.ts";
import { length, vec3, ZERO } from "../../math/vec3.ts";
import { leadInterval } from "./intervals.ts";
import { DEFAULT_SETUP, type Setup } from "./settings.ts";
import type { EvaluationResult, TalliedResult } from "./tally.ts";

export type Recommendation = Pick<EvaluationResult, "predictor" | "speed" | "rate" | "rateLow" | "rateHigh"> & {
  /** The next best predictor at that speed, and the 95% interval of the lead over it. */
  runnerUp?: { predictor: string; leadLow: number; leadHigh: number };
  /** Code that makes this gunner. */
  call: string;
};

/** Without a wanted rate, the slowest shell that hits this often is recommended. */
export const ENOUGH = 0.5;
/** A predictor that fired less than this fraction of another's shots has held its fire, and its rate does not compare. */
const FAIR_SHOTS = 0.5;

/** The cells of one speed, the best first. Of equals, the one listed first is the simpler. */
function ranking(cells: TalliedResult[], speed: number): TalliedResult[] {
  const rivals = cells.filter(({ result }) => result.speed === speed && result.shots > 0);
  const most = Math.max(...rivals.map(({ result }) => result.shots));
  return rivals
    .filter(({ result }) => result.shots >= FAIR_SHOTS * most)
    .sort((a, b) => Number(b.result.rate) - Number(a.result.rate));
}

/** The best predictor at each speed at which any fired, the slowest first. */
export function leaders(cells: TalliedResult[]): TalliedResult[] {
  return [...new Set(cells.map(({ result }) => result.speed))]
    .sort((a, b) => a - b)
    .flatMap((speed) => ranking(cells, speed)[0] ?? []);
}

/** What a nominal speed comes to for a still target that is level with the gun, in words. Nothing if no lift is added. */
export function describeLift(speed: number, { solver, gravity, distance }: Setup): string | undefined {
  const shot = solveCompensated({ origin: ZERO, target: { position: vec3(distance) }, speed, gravity });
  if (solver !== "compensated" || gravity === 0 || !shot.ok) return undefined;
  const real = Number(length(shot.velocity).toPrecision(4));
  return `lift is added, so at ${distance} m the shell leaves at ${real} m/s`;
}

function callFor({ predictor, speed }: EvaluationResult, isOwn: boolean, setup: Setup): string {
  const options = [
    `speed: ${speed}`,
    isOwn ? "predictor" : `predictor: "${predictor}"`,
    `reload: ${setup.reload}`,
    ...(setup.solver === DEFAULT_SETUP.solver ? [] : [`solver: "${setup.solver}"`]),
    ...(setup.gravity === DEFAULT_SETUP.gravity ? [] : [`gravity: ${setup.gravity}`]),
  ];
  const lift = describeLift(speed, setup);
  const path = /^(\.{0,2}\/|\w:)/.test(predictor) ? predictor : `./${predictor}`;
  return [
    'import { createGunner } from "deflection/gunner";',
    ...(isOwn ? [`import predictor from ${JSON.stringify(path)};`] : []),
    ...(lift ? [`// The speed is nominal: ${lift}.`] : []),
    `const gunner = createGunner({ ${options.join(", ")} });`,
  ].join("\n");
}

export function recommend(chosen: TalliedResult, cells: TalliedResult[], isOwn: boolean, setup: Setup): Recommendation {
  const { predictor, speed, rate, rateLow, rateHigh } = chosen.result;
  const second = ranking(cells, speed).find(({ result }) => result.predictor !== predictor);
  const [leadLow, leadHigh] = second ? leadInterval(chosen.blocks, second.blocks) : [0, 0];
  const runnerUp = second && { predictor: second.result.predictor, leadLow, leadHigh };
  return { predictor, speed, rate, rateLow, rateHigh, runnerUp, call: callFor(chosen.result, isOwn, setup) };
}
