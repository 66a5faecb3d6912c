// Math.sin and its kin differ in their last bits between engines. These use only + − × ÷, which IEEE 754 fixes.
// Each shrinks its argument to a small interval and sums a Taylor series there, to within a few units in the last place.

const HALF_PI = Math.PI / 2;
// π/2 in two parts. The first has 33 bits, so its product with a quadrant count under a million is exact.
const HALF_PI_HEAD = 1.5707963267341256;
const HALF_PI_TAIL = 6.077100506506192e-11;

function sinNearZero(x: number): number {
  const s = x * x;
  const tail = 1 / 362880 - s * (1 / 39916800 - s * (1 / 6227020800 - s * (1 / 1307674368000)));
  return x - x * s * (1 / 6 - s * (1 / 120 - s * (1 / 5040 - s * tail)));
}

function cosNearZero(x: number): number {
  const s = x * x;
  const tail = 1 / 3628800 - s * (1 / 479001600 - s * (1 / 87178291200 - s * (1 / 20922789888000)));
  return 1 - s * (1 / 2 - s * (1 / 24 - s * (1 / 720 - s * (1 / 40320 - s * tail))));
}

/** sin(x + quarterTurns·π/2) */
function shiftedSin(x: number, quarterTurns: number): number {
  const quadrants = Math.round(x / HALF_PI);
  const rest = x - quadrants * HALF_PI_HEAD - quadrants * HALF_PI_TAIL;
  const quadrant = (quadrants + quarterTurns) & 3;
  const value = quadrant & 1 ? cosNearZero(rest) : sinNearZero(rest);
  return quadrant & 2 ? -value : value;
}

export function sin(radians: number): number {
  return shiftedSin(radians, 0);
}

export function cos(radians: number): number {
  return shiftedSin(radians, 1);
}

/** atan(k/8) for k = 0…8. */
const ATAN_OF_EIGHTHS = [
  0,
  0.12435499454676144,
  0.24497866312686414,
  0.35877067027057225,
  0.4636476090008061,
  0.5585993153435624,
  0.6435011087932844,
  0.7188299996216245,
  Math.PI / 4,
];

/** For 0 ≤ x ≤ 1, by atan x = atan c + atan((x − c)/(1 + xc)) with c the nearest eighth. */
function atanOfFraction(x: number): number {
  const eighths = Math.floor(x * 8 + 0.5);
  const rest = (x - eighths / 8) / (1 + (x * eighths) / 8);
  const s = rest * rest;
  const series = 1 / 3 - s * (1 / 5 - s * (1 / 7 - s * (1 / 9 - s * (1 / 11 - s * (1 / 13)))));
  return ATAN_OF_EIGHTHS[eighths] + (rest - rest * s * series);
}

/** As Math.atan2, but a zero has no sign: the origin gives 0. */
export function atan2(y: number, x: number): number {
  const rise = Math.abs(y);
  const run = Math.abs(x);
  if (rise === 0 && run === 0) return 0;
  const acute = rise > run ? HALF_PI - atanOfFraction(run / rise) : atanOfFraction(rise / run);
  const angle = x < 0 ? Math.PI - acute : acute;
  return y < 0 ? -angle : angle;
}

/** The natural logarithm of a positive, finite number; NaN for any other. */
export function log(x: number): number {
  if (!(x > 0 && x < Infinity)) return Number.NaN;
  let mantissa = x;
  let doublings = 0;
  for (; mantissa > Math.SQRT2; doublings++) mantissa /= 2;
  for (; mantissa < Math.SQRT1_2; doublings--) mantissa *= 2;
  // log m = 2·atanh((m − 1)/(m + 1))
  const ratio = (mantissa - 1) / (mantissa + 1);
  const s = ratio * ratio;
  const tail = 1 / 11 + s * (1 / 13 + s * (1 / 15 + s * (1 / 17 + s * (1 / 19 + s * (1 / 21)))));
  const series = 1 + s * (1 / 3 + s * (1 / 5 + s * (1 / 7 + s * (1 / 9 + s * tail))));
  return doublings * Math.LN2 + 2 * ratio * series;
}

/** About eˣ, as (1 + x/1024)^1024: within 1% for x within ±4, which is enough for weights and odds. */
export function exp(x: number): number {
  let power = Math.max(0, 1 + x / 1024);
  for (let squaring = 0; squaring < 10; squaring++) power *= power;
  return power;
}
