export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** The standard deviations either side of the mean that hold 95% of a normal distribution. */
export const Z_95 = 1.959964;

/** The same for Student's t: from a table for few degrees of freedom, and then by Fisher's expansion, to within 0.001. */
export function studentsT(freedom: number): number {
  const table = [12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262];
  return table[freedom - 1] ?? Z_95 + (2.3723 + (2.8225 + 2.5558 / freedom) / freedom) / freedom;
}

/** The 95% Wilson score interval for a rate, which stays within 0 and 1 even when every trial goes one way. */
export function wilsonInterval(successes: number, trials: number): [number, number] {
  if (trials === 0) return [0, 1];
  const z = Z_95;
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

/** The 95% interval for the mean of some independent values. One value alone bounds nothing. */
export function meanInterval(values: number[]): [number, number] {
  const degrees = values.length - 1;
  if (degrees < 1) return [-Infinity, Infinity];
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  const variance = values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / degrees;
  const spread = studentsT(degrees) * Math.sqrt(variance / values.length);
  return [mean - spread, mean + spread];
}
