/** The decimals that a replay keeps of the numbers under each name. The rest keep two, which is a centimetre. */
const DECIMALS: Record<string, number> = {
  way: 4,
  down: 4,
  velocity: 3,
  time: 4,
  flightTime: 4,
  gravity: 4,
  maxArcError: 6,
  drag: 8,
  linearDamping: 8,
  integratorStep: 8,
};
/** It stands in for infinity, which JSON lacks. */
const HUGE = 1e6;

/** A copy of plain data with every number rounded as a replay keeps it. */
export function rounded<Value>(value: Value, decimals = 2): Value {
  if (typeof value === "number") {
    if (!Number.isFinite(value)) return (Math.sign(value) * HUGE || 0) as Value;
    // Adding 0 turns −0 into 0, which a file does not tell apart.
    return ((Number.isInteger(value) ? value : Math.round(value * 10 ** decimals) / 10 ** decimals) + 0) as Value;
  }
  if (Array.isArray(value)) return value.map((item) => rounded(item, decimals)) as Value;
  if (typeof value !== "object" || value === null) return value;
  const copy = {} as typeof value;
  for (const name in value)
    if (value[name] !== undefined) copy[name] = rounded(value[name], DECIMALS[name] ?? decimals);
  return copy;
}

/**
 * Numbers in units of 10^−decimals, each written as its difference from the one before, `order` times over. What changes
 * smoothly becomes small numbers, which compress well.
 */
export type PackedSeries = { decimals: number; order: number; steps: number[] };

export function packSeries(values: ArrayLike<number>, decimals: number, order: number): PackedSeries {
  const unit = 10 ** decimals;
  // Made at its full length, since growing a list of millions leaves twice as much garbage.
  const steps = new Array<number>(values.length);
  for (let index = 0; index < steps.length; index++) steps[index] = Math.round(values[index] * unit) + 0;
  for (let pass = 0; pass < order; pass++)
    for (let index = steps.length - 1; index > 0; index--) steps[index] -= steps[index - 1];
  return { decimals, order, steps };
}

export function unpackSeries({ decimals, order, steps }: PackedSeries): Float64Array {
  const unit = 10 ** decimals;
  const values = Float64Array.from(steps);
  for (let pass = 0; pass < order; pass++)
    for (let index = 1; index < values.length; index++) values[index] += values[index - 1];
  return values.map((value) => value / unit);
}
