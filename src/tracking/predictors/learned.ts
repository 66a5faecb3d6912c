import type { Path } from "../../ballistics/index.ts";
import { distanceSquared, type Vec3, vec3 } from "../../math/vec3.ts";
import { History, SAMPLE_SECONDS } from "./history.ts";
import type { Paced } from "./paced.ts";
import type { Forecast, Sighting } from "./predictor.ts";
import { Scoreboard } from "./scoreboard.ts";
import { findNeighbours, type Neighbour, SIMILARITY_MEASURES } from "./similarity.ts";
import { turn } from "./turn.ts";

/** Metres within which two outcomes support each other: about the reach of one shell on a hull. */
const CLUSTER_RADIUS = 3.5;
const SCORE_MEMORY = 25;
/** The score granted to a source of outcomes before any of its shots has landed. */
const UNTRIED_SCORE = 0.7;

export type Outcome = { path: Path; point: Vec3; weight: number };

/** The outcome with the most weight round it. The mean of a left turn and a right one is a place never driven to. */
export function densest(outcomes: Outcome[]): Outcome | undefined {
  let best: Outcome | undefined;
  let most = -1;
  for (const outcome of outcomes) {
    let density = 0;
    for (const other of outcomes) {
      density +=
        other.weight * Math.max(0, 1 - distanceSquared(outcome.point, other.point) / (CLUSTER_RADIUS * CLUSTER_RADIUS));
    }
    if (density > most) [best, most] = [outcome, density];
  }
  return best;
}

/** The odds of a hit, squared: a source that is nearly always right outvotes several that are often right. */
function trust(score: number | null): number {
  const odds = ((score ?? UNTRIED_SCORE) + 0.05) / (1.05 - (score ?? UNTRIED_SCORE));
  return odds * odds;
}

/** Replays what the target did after past moments like this one, and follows the replay where outcomes are densest. */
export function learned(sighting: Sighting): Paced {
  const history = new History(sighting);
  const extrapolation = turn(sighting);
  let searched = { latest: -1, reach: -1, neighbours: [] as Neighbour[][] };

  /** The outcomes from each likeness, and last the one from extrapolating, which is all there is at first. */
  function outcomesBySource(horizon: number): Outcome[][] {
    const reach = Math.ceil(horizon / SAMPLE_SECONDS);
    if (searched.latest !== history.latest || searched.reach !== reach) {
      searched = { latest: history.latest, reach, neighbours: findNeighbours(history, horizon) };
    }
    const outcome = (path: Path, weight: number): Outcome => ({ path, point: path(horizon, vec3()), weight });
    const replays = searched.neighbours.map((neighbours) => {
      const nearness = neighbours.map(({ dissimilarity }) => 1 / ((1 + dissimilarity) * (1 + dissimilarity)));
      // A source has one vote at most, and less when even its best matches are poor.
      const total = nearness.reduce((sum, fraction) => sum + fraction, 0.1);
      return neighbours.map(({ sample }, index) => outcome(history.replay(sample), nearness[index] / total));
    });
    return [...replays, [outcome(extrapolation.forecast(horizon).path, 1)]];
  }

  const board = new Scoreboard(sighting, SIMILARITY_MEASURES + 1, SCORE_MEMORY, (horizon) =>
    outcomesBySource(horizon).map(densest),
  );

  return {
    observe() {
      history.record();
      board.observe();
    },
    wakeTick: () => Math.min(history.beat.nextAfter(sighting.tick), board.wakeTick),
    fired: (arrival) => board.fireBeside(arrival),
    forecast(horizon): Forecast {
      board.asked(horizon);
      const outcomes = outcomesBySource(horizon).flatMap((source, index) => {
        for (const outcome of source) outcome.weight *= trust(board.scores[index]);
        return source;
      });
      const heaviest = Math.max(...outcomes.map(({ weight }) => weight));
      const marks = outcomes.map(({ point, weight }) => ({ point, weight: weight / heaviest }));
      return {
        path: (densest(outcomes) ?? outcomes[0]).path,
        marks,
        confidence: board.confidence,
      };
    },
  };
}
