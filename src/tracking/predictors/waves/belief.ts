import { exp } from "../../../math/elementary.ts";
import { Regression } from "../../regression.ts";
import { firstWeights, SIGNS } from "./signs.ts";

/** The fraction of what it is sure of that it forgets with each shell. */
const FORGETTING = 0.003;

/** Weighs guesses by their signs, and learns from each real wave how far each sign is to be believed of one target. */
export class Belief {
  private readonly regression: Regression;

  /** It may start from another's `weights`. */
  constructor(weights?: number[]) {
    this.regression = new Regression(firstWeights(), weights?.slice());
  }

  get weights(): number[] {
    return this.regression.weights;
  }

  /** The chance of each row of `signs`. The first is the course, and the others share what it leaves. */
  chances(signs: Float32Array): number[] {
    const scores = Array.from({ length: signs.length / SIGNS }, (_, guess) =>
      this.regression.predict(signs, guess * SIGNS),
    );
    const strays = 1 / (1 + exp(scores.shift() ?? 0));
    const best = Math.max(...scores);
    const odds = scores.map((score) => exp(score - best));
    const total = odds.reduce((sum, each) => sum + each, 0);
    return [1 - strays, ...odds.map((each) => (strays * each) / total)];
  }

  /** One Newton step towards the guesses that came true. `fits` says, from 0 to 1, how nearly each did. */
  learn(signs: Float32Array, fits: number[]): void {
    const chances = this.chances(signs);
    const fit = chances.reduce((sum, chance, guess) => sum + chance * fits[guess], 0);
    if (!(fit > 0 && chances[0] < 1)) return;
    const others = (1 - (chances[0] * fits[0]) / fit) / (1 - chances[0]);
    const slopes = new Float64Array(SIGNS);
    for (const [guess, chance] of chances.entries()) {
      const surprise = chance * (fits[guess] / fit - (guess === 0 ? 1 : others));
      for (let sign = 0; sign < SIGNS; sign++) slopes[sign] += surprise * signs[guess * SIGNS + sign];
    }
    this.regression.update(slopes, 1, 1);
    this.regression.forget(FORGETTING);
  }
}
