import type { Reading, Recording } from "../../recording/recording.ts";
import { CUSTOM, type PredictorChoice } from "../../tracking/predictors/registry.ts";
import { ENOUGH, leaders, type Recommendation, recommend } from "./advice.ts";
import { type Begun, tallyBegun } from "./begun.ts";
import type { RecordedTrial, Shots } from "./firing.ts";
import { type Queue, queuesOf, samplesIn } from "./queues.ts";
import { SEARCH_ROUNDS, type SpeedSearch, searchSpeed } from "./search.ts";
import type { Setup } from "./settings.ts";
import { calibrationOf, type EvaluationResult, type TalliedResult, type Tenth, tally } from "./tally.ts";

/** A predictor under its name in the report. A user's module is "custom", and goes by its file's name. */
export type NamedPredictor = { name: string; predictor: PredictorChoice };

export type Question = {
  recordings: Recording[];
  setup: Setup;
  entrants: NamedPredictor[];
  speeds: number[];
  /** A fraction: find the speed that hits this often. */
  hitRate?: number;
};

export type EvaluationReport = Setup & {
  version: 1;
  recordings: (Reading & { source: string })[];
  /** How many of their movers the results cover: all, unless the work was stopped. */
  movers: number;
  /** Seconds into the recording that they cover, if the work was stopped before any gunner had finished. */
  until?: number;
  results: EvaluationResult[];
  /** For each predictor, over all the speeds. */
  calibration: { predictor: string; tenths: Tenth[] }[];
  search?: SpeedSearch;
  /** Null if no shot could be judged, or the work was stopped before every gunner was tried or a search had ended. */
  recommendation: Recommendation | null;
  partial?: true;
};

/** `cells` has each shot, by the index of its queue, for the report's results and its recommendation. */
export type Evaluation = { report: EvaluationReport; cells: TalliedResult[]; queues: Queue[] };

/** Runs `fireAtMovers` somewhere, with the entrant's module if it has one. It gives nothing if the work was stopped first. */
export type TrialRunner = (trial: RecordedTrial, entrant: NamedPredictor) => Promise<Shots[] | undefined>;

/** Samples that make a trial worth sending to another thread. */
const BATCH = 10_000;

function batchesOf({ recordings }: Question): Queue[][] {
  const batches: Queue[][] = [];
  let room = 0;
  for (const queue of recordings.flatMap(queuesOf)) {
    if (room <= 0) {
      batches.push([]);
      room = BATCH;
    }
    batches[batches.length - 1].push(queue);
    room -= samplesIn(queue);
  }
  return batches;
}

/** A module is loaded afresh for each trial. With one queue in each, it cannot carry one's future over to another. */
function trialsOf(batch: Queue[], { predictor }: NamedPredictor): Queue[][] {
  return predictor === CUSTOM ? batch.map((queue) => [queue]) : [batch];
}

/** The most trials that `evaluate` will ask for. */
export function countTrials(question: Question): number {
  const batches = batchesOf(question);
  const counts = question.entrants.map((entrant) => batches.flatMap((batch) => trialsOf(batch, entrant)).length);
  const search = question.hitRate === undefined ? 0 : SEARCH_ROUNDS * Math.max(...counts);
  return question.speeds.length * counts.reduce((sum, count) => sum + count, 0) + search;
}

export async function evaluate(question: Question, run: TrialRunner): Promise<Evaluation> {
  const { recordings, setup, entrants, hitRate } = question;
  const batches = batchesOf(question);
  const speeds = [...new Set(question.speeds)].sort((a, b) => a - b);
  let isPartial = false;
  const begun: Begun[] = [];

  async function fire(batch: Queue[], entrant: NamedPredictor, speed: number): Promise<Shots[] | undefined> {
    const { predictor } = entrant;
    const parts = await Promise.all(
      trialsOf(batch, entrant).map((queues) => run({ queues, setup, predictor, speed }, entrant)),
    );
    if (parts.every((part) => part && part.at(-1)?.stoppedAt === undefined)) return (parts as Shots[][]).flat();
    isPartial = true;
    const first = batch === batches[0] && parts[0]?.[0];
    if (first && first.time.length > 0) begun.push({ name: entrant.name, speed, shots: first });
    return undefined;
  }

  // Batch by batch, so that work that is stopped has still tried every gunner on the same movers.
  const pairs = entrants.flatMap((entrant) => speeds.map((speed) => ({ entrant, speed })));
  const fired = await Promise.all(
    batches.map((batch) => Promise.all(pairs.map(({ entrant, speed }) => fire(batch, entrant, speed)))),
  );
  const unfinished = fired.findIndex((row) => row.includes(undefined));
  const covered = unfinished < 0 ? batches.length : Math.max(1, unfinished);
  let queues = batches.slice(0, covered).flat();
  let cells = pairs.flatMap(({ entrant, speed }, pair) => {
    const shots = fired.slice(0, covered).flatMap((row) => row[pair] ?? []);
    return shots.length === queues.length ? [tally(entrant.name, speed, queues, shots)] : [];
  });

  let until: number | undefined;
  if (cells.length === 0 && begun.length > 0) ({ queues, cells, until } = tallyBegun(queues[0], begun));
  const cellsOf = (name: string): TalliedResult[] => cells.filter(({ result }) => result.predictor === name);
  // With some gunners still untried, the best so far would be a poor recommendation.
  const best = cells.length === pairs.length && until === undefined ? leaders(cells) : [];
  let chosen = best.find(({ result }) => Number(result.rate) >= (hitRate ?? ENOUGH)) ?? best.at(-1);
  const entrant = entrants.find(({ name }) => name === chosen?.result.predictor);
  let search: SpeedSearch | undefined;
  if (entrant && hitRate !== undefined && !isPartial) {
    ({ search, nearest: chosen } = await searchSpeed(cellsOf(entrant.name), hitRate, setup, async (speed) => {
      const shots = await Promise.all(batches.map((batch) => fire(batch, entrant, speed)));
      return shots.every((part) => part !== undefined) ? tally(entrant.name, speed, queues, shots.flat()) : undefined;
    }));
  }
  // A search that was cut short has not found the speed that was asked for.
  if (hitRate !== undefined && isPartial) search = chosen = undefined;
  const report: EvaluationReport = {
    version: 1,
    recordings: recordings.map(({ source, reading }) => ({ source, ...reading })),
    ...setup,
    movers: cells.length > 0 ? queues.flatMap(({ movers }) => movers).length : 0,
    until,
    results: cells.map(({ result }) => result),
    calibration: entrants.map(({ name }) => ({
      predictor: name,
      tenths: calibrationOf(cellsOf(name).flatMap(({ shots }) => shots)),
    })),
    search,
    recommendation: chosen ? recommend(chosen, cells, entrant?.predictor === CUSTOM, setup) : null,
    partial: isPartial || undefined,
  };
  return { report, cells: chosen && !cells.includes(chosen) ? [...cells, chosen] : cells, queues };
}
