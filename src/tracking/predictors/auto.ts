import { vec3 } from "../../math/vec3.ts";
import type { Track } from "../track.ts";
import type { Model, ModelFactory, ModelForecast } from "./model.ts";
import { Scoreboard } from "./scoreboard.ts";

/** Shots remembered. Less chases luck; more is slow to notice a change of habit. */
const MEMORY = 40;
/** The lead in score that an entrant needs over those listed after it. */
const MARGIN = 0.02;

/** Scores every entrant on virtual shots and follows the best. List the most capable last: it has the first try. */
export function bestOf(entrants: Record<string, ModelFactory>, track: Track): Model {
  const names = Object.keys(entrants);
  const models = Object.values(entrants).map((create) => create(track));
  const forecastAll = (horizon: number): ModelForecast[] => models.map((model) => model.forecast(horizon));
  const board = new Scoreboard(track, names.length, MEMORY, forecastAll);

  return {
    observe() {
      for (const model of models) model.observe?.();
      board.observe();
    },
    nextDue: () => models.reduce((due, model) => Math.min(due, model.nextDue?.() ?? Infinity), board.nextDue),
    asked(horizon) {
      for (const model of models) model.asked?.(horizon);
      board.asked(horizon);
    },
    fired(arrival) {
      for (const model of models) model.fired?.(arrival);
      board.fired(arrival, board.leader(MARGIN));
    },
    forecast(horizon) {
      const { scores } = board;
      const forecasts = forecastAll(horizon);
      // Scores from before a target began to repeat itself say nothing of how well its laps can now be foreseen.
      const repeating = forecasts.findIndex(({ repeats }) => repeats);
      const best = repeating >= 0 ? repeating : board.leader(MARGIN);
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
