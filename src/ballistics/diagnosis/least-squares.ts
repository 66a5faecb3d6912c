import { clamp } from "../../math/scalar.ts";

/** A number to fit: its first guess, the size of a large change in it, and its limits. */
export type Parameter = { guess: number; size: number; least?: number; most?: number };

const MOST_ROUNDS = 30;

const inner = (a: number[], b: number[]): number => a.reduce((sum, value, index) => sum + value * b[index], 0);

/** Gauss–Jordan, on rows that end with their right-hand side. A positive definite matrix needs no pivoting. */
function solveLinear(rows: number[][]): number[] {
  for (const [column, pivot] of rows.entries()) {
    for (const row of rows) {
      const factor = row === pivot ? 0 : row[column] / pivot[column];
      for (const index of row.keys()) row[index] -= factor * pivot[index];
    }
  }
  return rows.map((row, index) => row[rows.length] / row[index]);
}

/** Levenberg–Marquardt: the values that make `errorsOf` least, and the sum of its squares there. */
export function leastSquares(
  parameters: Parameter[],
  errorsOf: (values: number[]) => number[],
): { values: number[]; squares: number } {
  let values = parameters.map(({ guess }) => guess);
  let errors = errorsOf(values);
  let squares = inner(errors, errors);
  for (let round = 0, caution = 1e-6; round < MOST_ROUNDS && caution < 1e3; round++) {
    const slopes = parameters.map(({ size }, which) => {
      const nudge = 1e-5 * size;
      return errorsOf(values.with(which, values[which] + nudge)).map((error, at) => (error - errors[at]) / nudge);
    });
    // A parameter that has no effect gets a 1 on the diagonal, and stays as it is.
    const steps = solveLinear(
      slopes.map((a) => [
        ...slopes.map((b) => (a === b ? inner(a, a) * (1 + caution) || 1 : inner(a, b))),
        -inner(a, errors),
      ]),
    );
    const tried = parameters.map(({ least = -Infinity, most = Infinity }, at) =>
      clamp(values[at] + (steps[at] || 0), least, most),
    );
    const triedErrors = errorsOf(tried);
    const gained = squares - inner(triedErrors, triedErrors);
    if (gained > 0) [values, errors, squares] = [tried, triedErrors, inner(triedErrors, triedErrors)];
    if (Math.abs(gained) <= 1e-6 * squares) break;
    caution *= gained > 0 ? 0.1 : 100;
  }
  return { values, squares: Number.isNaN(squares) ? Infinity : squares };
}
