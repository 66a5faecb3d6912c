import type { Path } from "../../ballistics/options.ts";
import { distanceSquared, type Vec3, vec3 } from "../../math/vec3.ts";
import type { Priors } from "../experience.ts";
import type { Ledger } from "../ledger.ts";
import type { Track } from "../track.ts";
import { History, SAMPLE_SECONDS } from "./history.ts";
import { findLap, replayLap } from "./lap.ts";
import type { Model, ModelForecast } from "./model.ts";
import type { Outcome } from "./predictor.ts";
import { Scoreboard } from "./scoreboard.ts";
import { findNeighbours, type Neighbour, SIMILARITY_MEASURES } from "./similarity.ts";
import { extrapolate } from "./turn.ts";

const SCORE_MEMORY = 25;
/** The score granted to a source of outcomes before any of its shots has landed. */
const UNTRIED_SCORE = 0.7;
/** A lap is followed outright unless its score is this far below another source's. */
const LAP_ALLOWANCE = 0.15;
/** Outcomes are worth a gunner's weighing once this fraction of the vote is for other places than the likeliest. */
const LEAST_DISSENT = 0.25;
const PROVEN_LAP = 0.9;
/** More than the samples in a history, so that a search's inputs pack into one number. */
const KEY_BASE = 4096;
const NO_NEIGHBOURS: Neighbour[][] = Array(SIMILARITY_MEASURES).fill([]);

/** `point` is where it leads by the horizon. */
export type Vote = Outcome & { point: Vec3 };

/**
 * The outcome with the most weight within `radius` metres of it. The mean of a left turn and a right one would be a
 * place where the target never goes.
 */
export function densest(outcomes: Vote[], radius: number): Vote | undefined {
  let best: Vote | undefined;
  let most = -1;
  for (const outcome of outcomes) {
    let density = 0;
    for (const other of outcomes)
      density += other.weight * Math.max(0, 1 - distanceSquared(outcome.point, other.point) / (radius * radius) || 0);
    if (density > most) [best, most] = [outcome, density];
  }
  return best;
}

/** The odds of a hit, squared: a source that is nearly always right outvotes several that are often right. */
function trust(score: number | null): number {
  const odds = ((score ?? UNTRIED_SCORE) + 0.05) / (1.05 - (score ?? UNTRIED_SCORE));
  return odds * odds;
}

/** Replays what the target did after past moments like this one: its last lap if it has one, or else a vote of many. */
export function learned(track: Track, _: Priors, ledger: Ledger): Model {
  return learnFrom(new History(track), ledger);
}

/** `learned`, with what `auto` needs to know of its lap. */
export type Learner = Model & {
  /** The forecast, if it is following a lap outright. */
  lap(horizon: number): ModelForecast | undefined;
  /** Whether it was following one when last asked, and that has been coming true. */
  hasProvenLap(): boolean;
  lapScore(): number | null;
};

export function learnFrom(history: History, ledger: Ledger): Learner {
  const { track } = history;
  /** Samples: how long the lap took when a gunner last asked. */
  let period: number | undefined;
  let searched = { key: Number.NaN, lap: undefined as number | undefined, neighbours: [] as Neighbour[][] };

  function search(horizon: number): void {
    // A lap that has been coming true makes the dearer search for similar moments needless.
    const trustsLap = (board.scores[0] ?? 0) >= PROVEN_LAP;
    const ahead = Math.min(Math.ceil(horizon / SAMPLE_SECONDS), KEY_BASE - 1);
    const key = ((history.latest * KEY_BASE + ahead) * KEY_BASE + (period ?? 0)) * 2 + Number(trustsLap);
    if (searched.key === key) return;
    const lap = findLap(history, horizon, period);
    searched = {
      key,
      lap,
      neighbours: lap !== undefined && trustsLap ? NO_NEIGHBOURS : findNeighbours(history, horizon),
    };
  }

  /** The outcomes from the last lap, from each measure of similarity, and from extrapolating, which needs no past. */
  function outcomesBySource(horizon: number): Vote[][] {
    search(horizon);
    const outcome = (path: Path, weight: number): Vote => ({ path, point: path(horizon, vec3()), weight });
    const replays = searched.neighbours.map((neighbours) => {
      const nearness = neighbours.map(({ dissimilarity }) => 1 / ((1 + dissimilarity) * (1 + dissimilarity)));
      // A source has one vote at most, and less when even its best matches are poor.
      const total = nearness.reduce((sum, each) => sum + each, 0.1);
      return neighbours.map(({ sample }, index) => outcome(history.replay(sample), nearness[index] / total));
    });
    const laps = searched.lap === undefined ? [] : [outcome(replayLap(history, searched.lap), 1)];
    return [laps, ...replays, [outcome(extrapolate(track), 1)]];
  }

  function followsLap(): boolean {
    const lapScore = (board.scores[0] ?? 1) + LAP_ALLOWANCE;
    return searched.lap !== undefined && board.scores.every((score) => (score ?? 0) <= lapScore);
  }

  const board: Scoreboard = new Scoreboard(track, ledger, SIMILARITY_MEASURES + 2, SCORE_MEMORY, (horizon) =>
    outcomesBySource(horizon).map((source) => densest(source, track.shape.radius)),
  );

  return {
    observe() {
      history.record();
      board.observe();
    },
    nextDue: () => Math.min(history.nextDue, board.nextDue),
    asked(horizon) {
      board.asked(horizon);
      search(horizon);
      period = searched.lap && Math.round(history.latest - searched.lap);
    },
    lap(horizon) {
      search(horizon);
      if (!followsLap()) return undefined;
      return { path: replayLap(history, searched.lap as number), confidence: board.confidence, repeats: true };
    },
    hasProvenLap: () => followsLap() && (board.scores[0] ?? 0) >= PROVEN_LAP,
    lapScore: () => board.scores[0],
    fired: (arrival) => board.fired(arrival),
    forecast(horizon) {
      const { scores, confidence } = board;
      const sources = outcomesBySource(horizon);
      const outcomes = sources.flatMap((source, index) => {
        for (const outcome of source) outcome.weight *= trust(scores[index]);
        return source;
      });
      const repeats = followsLap();
      const { radius } = track.shape;
      const { path, point } = (!repeats && densest(outcomes, radius)) || outcomes[0];
      let [against, all] = [0, 0];
      for (const { point: other, weight } of outcomes) {
        all += weight;
        if (distanceSquared(point, other) > radius * radius) against += weight;
      }
      if (!repeats && against >= LEAST_DISSENT * all) return { path, outcomes, isVote: true, confidence };
      const heaviest = Math.max(...outcomes.map(({ weight }) => weight));
      const marks = outcomes.map((vote) => ({ point: vote.point, weight: vote.weight / heaviest }));
      return { path, marks, confidence, repeats };
    },
  };
}
