import { vec3 } from "../../math/vec3.ts";
import { type Paced, wakeTickOf } from "./paced.ts";
import type { Forecast, PredictorFactory, Sighting } from "./predictor.ts";
import { Scoreboard } from "./scoreboard.ts";

/** Shots remembered. Less chases luck; more is slow to notice a change of habit. */
const MEMORY = 40;
/** The lead in score that an entrant needs over those listed after it. */
const MARGIN = 0.02;

/** Scores every entrant on imaginary shots and follows the best. List the most capable last: it has the first try. */
export function bestOf(entrants: Record<string, PredictorFactory>, sighting: Sighting): Paced {
  const names = Object.keys(entrants);
  const predictors = Object.values(entrants).map((create) => create(sighting));
  const forecastAll = (horizon: number): Forecast[] => predictors.map((predictor) => predictor.forecast(horizon));
  const board = new Scoreboard(sighting, names.length, MEMORY, forecastAll);

  return {
    observe() {
      for (const predictor of predictors) predictor.observe?.();
      board.observe();
    },
    wakeTick: () => Math.min(wakeTickOf(predictors), board.wakeTick),
    fired(arrival) {
      for (const predictor of predictors) predictor.fired?.(arrival);
      board.fireBeside(arrival);
    },
    forecast(horizon) {
      board.asked(horizon);
      const { scores } = board;
      const top = Math.max(...scores.map((score) => score ?? 0));
      const best = scores.findLastIndex((score) => (score ?? 0) >= top - MARGIN);
      const forecasts = forecastAll(horizon);
      const candidates = forecasts.map(({ path }, index) => ({
        predictor: names[index],
        point: path(horizon, vec3()),
        score: scores[index],
        chosen: index === best,
      }));
      return { ...forecasts[best], candidates, confidence: board.confidence };
    },
  };
}
