export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** The 95% Wilson score interval for a rate, which stays within 0 and 1 even when every trial goes one way. */
export function wilsonInterval(successes: number, trials: number): [number, number] {
  if (trials === 0) return [0, 1];
  const z = 1.959964;
  const centre = successes + (z * z) / 2;
  const spread = z * Math.sqrt((successes * (trials - successes)) / trials + (z * z) / 4);
  const scale = trials + z * z;
  return [successes === 0 ? 0 : (centre - spread) / scale, successes === trials ? 1 : (centre + spread) / scale];
}

/** The last three are fractions, 0 to 1: the hit rate and its 95% interval. */
export type Rate = { shots: number; hits: number; rate: number; rateLow: number; rateHigh: number };

export function rateOf(hits: number, shots: number): Rate {
  const [rateLow, rateHigh] = wilsonInterval(hits, shots);
  return { shots, hits, rate: hits / (shots || 1), rateLow, rateHigh };
}

/** Student's t at 97.5%, by degrees of freedom from 1. Past these, 1.96 + 2.6 / degrees is within 0.02 of it. */
const STUDENT = [12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262];

/** The 95% interval for the mean of some independent values. One value alone bounds nothing. */
export function meanInterval(values: number[]): [number, number] {
  const degrees = values.length - 1;
  if (degrees < 1) return [-Infinity, Infinity];
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  const variance = values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / degrees;
  const spread = (STUDENT[degrees - 1] ?? 1.96 + 2.6 / degrees) * Math.sqrt(variance / values.length);
  return [mean - spread, mean + spread];
}
