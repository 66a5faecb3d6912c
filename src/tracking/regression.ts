/** A feature's weight before anything is learned, and the standard deviation by which that may be wrong. */
export type Prior = readonly [weight: number, spread: number];

const gain = /* @__PURE__ */ new Float64Array(64);

/** Linear regression on up to 64 features, one example at a time: recursive least squares from a normal prior. */
export class Regression {
  constructor(
    private readonly prior: readonly Prior[],
    readonly weights: number[] = prior.map(([weight]) => weight),
    private readonly covariance = prior.flatMap(([, spread], row) =>
      prior.map((_, column) => (row === column ? spread * spread : 0)),
    ),
  ) {}

  /** The features start at `first`. */
  predict(features: ArrayLike<number>, first = 0): number {
    const { weights } = this;
    let sum = 0;
    for (let index = 0; index < weights.length; index++) sum += weights[index] * features[first + index];
    return sum;
  }

  /** `error` is the truth less what it predicts, and `variance` is that of the noise in it. */
  update(features: ArrayLike<number>, error: number, variance: number): void {
    const { weights, covariance } = this;
    const { length } = weights;
    let total = variance;
    for (let row = 0; row < length; row++) {
      let sum = 0;
      for (let column = 0; column < length; column++) sum += covariance[row * length + column] * features[column];
      gain[row] = sum;
      total += sum * features[row];
    }
    if (!(total > 0 && total < Infinity)) return;
    const inverse = 1 / total;
    for (let row = 0; row < length; row++) {
      weights[row] += gain[row] * error * inverse;
      for (let column = 0; column < length; column++)
        covariance[row * length + column] -= gain[row] * gain[column] * inverse;
    }
  }

  /** Goes `fraction` of the way back to the prior's uncertainty, so that newer examples count for more. */
  forget(fraction: number): void {
    const { covariance, prior } = this;
    for (let index = 0; index < covariance.length; index++) covariance[index] *= 1 - fraction;
    for (let row = 0; row < prior.length; row++)
      covariance[row * (prior.length + 1)] += fraction * prior[row][1] * prior[row][1];
  }

  /** A copy that has forgotten that fraction. */
  clone(forgotten: number): Regression {
    const twin = new Regression(this.prior, this.weights.slice(), this.covariance.slice());
    twin.forget(forgotten);
    return twin;
  }
}
