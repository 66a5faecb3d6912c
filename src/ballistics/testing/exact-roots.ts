// An independent judge of the solvers: Sturm's theorem on exact integers, with no rounding anywhere.

const SHIFT = 200n;
const ONE = 1n << SHIFT;

/** A double as an integer count of 2⁻²⁰⁰, which is exact for all the sizes tested. */
const fixed = (value) => BigInt(Math.round(value * 2 ** Number(SHIFT)));
const abs = (n) => (n < 0n ? -n : n);

function trim(polynomial) {
  while (polynomial.at(-1) === 0n) polynomial.pop();
  return polynomial;
}

function square(polynomial) {
  const result = Array(5).fill(0n);
  for (const [i, a] of polynomial.entries()) for (const [j, b] of polynomial.entries()) result[i + j] += a * b;
  return result;
}

/** Minus the remainder, times a positive number. */
function negatedRemainder(dividend, divisor) {
  let rest = dividend;
  const lead = divisor.at(-1);
  while (rest.length >= divisor.length) {
    const top = lead < 0n ? -rest.at(-1) : rest.at(-1);
    const shift = rest.length - divisor.length;
    rest = trim(rest.map((c, power) => c * abs(lead) - top * (divisor[power - shift] ?? 0n)));
  }
  return rest.map((c) => -c);
}

/** Gives a function that counts the intercepts in (from, to] of a shell of fixed speed in a vacuum. */
export function interceptCounter({ origin, target, speed, gravity, inheritedVelocity, barrelLength, integratorStep }) {
  const g = fixed(gravity);
  // Every term is scaled by 2·ONE², which clears the halves and the product g·h.
  const terms = ["x", "y", "z"].map((axis) =>
    square([
      2n * ONE * (fixed(target.position[axis]) - fixed(origin[axis])),
      2n * ONE * (fixed(target.velocity?.[axis] ?? 0) - fixed(inheritedVelocity?.[axis] ?? 0)) +
        (axis === "y" ? g * fixed(integratorStep ?? 0) : 0n),
      ONE * (fixed(target.acceleration?.[axis] ?? 0) + (axis === "y" ? g : 0n)),
    ]),
  );
  const flown = square([2n * ONE * fixed(barrelLength ?? 0), 2n * ONE * fixed(speed)]);
  const quartic = trim(flown.map((c, power) => terms[0][power] + terms[1][power] + terms[2][power] - c));
  const chain = [quartic];
  for (let next = quartic.slice(1).map((c, power) => c * BigInt(power + 1)); next.length > 0; ) {
    chain.push(next);
    next = negatedRemainder(chain.at(-2), next);
  }
  const valueAt = (polynomial, time) =>
    time === Infinity
      ? polynomial.at(-1)
      : polynomial.reduceRight(
          (sum, c, power) => sum * fixed(time) + (c << (SHIFT * BigInt(polynomial.length - 1 - power))),
          0n,
        );
  const changes = (time) => {
    const signs = chain.map((polynomial) => valueAt(polynomial, time)).filter((value) => value !== 0n);
    return signs.filter((value, index) => index > 0 && value > 0n !== signs[index - 1] > 0n).length;
  };
  return (from, to) => changes(from) - changes(to);
}
