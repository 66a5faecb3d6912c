import { exp, log } from "../../../math/elementary.ts";
import { clamp } from "../../../math/scalar.ts";
import { Regression } from "../../regression.ts";
import { habitPriors, learnerPriors, SIGNS } from "./signs.ts";

/** The fraction of what it is sure of that it forgets with each shell. */
const FORGETTING = 0.001;
/** The most log odds by which one view of a target may lead, so that the other can come back. */
const SURE = 5;
/** Keeps one freak escape from deciding between the views. */
const LEAST_FIT = 0.01;

/** The chance of each row of `signs`. The first is the course, and the others share what it leaves. */
function chancesBy(regression: Regression, signs: Float32Array): number[] {
  const scores: number[] = [];
  for (let at = SIGNS; at < signs.length; at += SIGNS) scores.push(regression.predict(signs, at));
  const strays = 1 / (1 + exp(regression.predict(signs)));
  const best = Math.max(...scores);
  const odds = scores.map((score) => exp(score - best));
  const total = odds.reduce((sum, each) => sum + each, 0);
  return [1 - strays, ...odds.map((each) => (strays * each) / total)];
}

/** One Newton step towards the guesses that came true. Gives the mean of their `fits`, by the chances before it. */
function teach(regression: Regression, signs: Float32Array, fits: number[]): number {
  const chances = chancesBy(regression, signs);
  const meanFit = chances.reduce((sum, chance, guess) => sum + chance * fits[guess], 0);
  if (!(meanFit > 0 && chances[0] < 1)) return 0;
  const others = (1 - (chances[0] * fits[0]) / meanFit) / (1 - chances[0]);
  const slopes = new Float64Array(SIGNS);
  for (const [guess, chance] of chances.entries()) {
    const surprise = chance * (fits[guess] / meanFit - (guess === 0 ? 1 : others));
    for (let sign = 0; sign < SIGNS; sign++) slopes[sign] += surprise * signs[guess * SIGNS + sign];
  }
  regression.update(slopes, 1, 1);
  regression.forget(FORGETTING);
  return meanFit;
}

/**
 * Weighs guesses by their signs, and learns from each real wave how far each sign is to be believed of one target. It holds
 * two views: that the target learns, and that it has fixed habits. The second has less to find out, and so is less misled by luck.
 */
export class Belief {
  private readonly learner: Regression;
  private readonly habit: Regression;
  /** The log odds that the target learns. */
  private lead: number;

  /** It may start from what is believed of another target. */
  constructor(other?: Belief) {
    this.learner = new Regression(learnerPriors(), other?.learner.weights.slice());
    this.habit = new Regression(habitPriors(), other?.habit.weights.slice());
    this.lead = other?.lead ?? 0;
  }

  /** Those of the likelier view. */
  get weights(): number[] {
    return (this.lead > 0 ? this.learner : this.habit).weights;
  }

  chances(signs: Float32Array): number[] {
    const habitShare = 1 / (1 + exp(this.lead));
    const byHabit = chancesBy(this.habit, signs);
    return chancesBy(this.learner, signs).map((chance, guess) => chance + (byHabit[guess] - chance) * habitShare);
  }

  /** `fits` says, from 0 to 1, how nearly each guess came true. Gives the chance that one drawn at random would have hit. */
  learn(signs: Float32Array, fits: number[]): number {
    const [learner, habit] = [this.learner, this.habit].map((view) => LEAST_FIT + teach(view, signs, fits));
    const chance = (this.lead > 0 ? learner : habit) - LEAST_FIT;
    this.lead = clamp(this.lead + log(learner / habit), -SURE, SURE);
    return chance;
  }
}
