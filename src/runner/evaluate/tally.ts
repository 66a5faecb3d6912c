import { quantile } from "../../recording/recording.ts";
import type { Shots } from "./firing.ts";
import { type Block, rateInterval, totalOf } from "./intervals.ts";
import { type Queue, spanOf } from "./queues.ts";

/** One tenth of the stated hit chance: its shots, their mean stated chance, and the fraction that hit. */
export type Tenth = { from: number; to: number; shots: number; hits: number; stated: number; rate: number };

/** One predictor at one speed, over all the movers. Rates are fractions, and null without shots. */
export type EvaluationResult = {
  predictor: string;
  speed: number;
  shots: number;
  hits: number;
  rate: number | null;
  /** The 95% interval. */
  rateLow: number;
  rateHigh: number;
  /** Those fired at a target that had just been moving. */
  movingShots: number;
  movingHits: number;
  /** Metres by which the misses missed. */
  medianMiss: number | null;
};

/** A result with what it was made from: the shots at each queue, and their blocks. */
export type TalliedResult = { result: EvaluationResult; shots: Shots[]; blocks: Block[] };

/** The motion is cut into about this many blocks, none shorter than this many seconds unless its queue is. */
const BLOCKS = { count: 20, seconds: 10 };

/** Every cell gets the same blocks, so that two can be compared block by block. */
function blocksOf(queues: Queue[], shots: Shots[]): Block[] {
  const total = queues.map(spanOf).reduce((sum, [start, end]) => sum + end - start, 0);
  const seconds = Math.max(BLOCKS.seconds, total / BLOCKS.count);
  return queues.flatMap((queue, index) => {
    const [start, end] = spanOf(queue);
    const blocks = Array.from({ length: Math.max(1, Math.round((end - start) / seconds)) }, () => ({
      shots: 0,
      hits: 0,
    }));
    for (const [shot, time] of shots[index].time.entries()) {
      const block = blocks[Math.min(blocks.length - 1, Math.floor((blocks.length * (time - start)) / (end - start)))];
      block.shots++;
      block.hits += Number(shots[index].miss[shot] === 0);
    }
    return blocks;
  });
}

export function tally(predictor: string, speed: number, queues: Queue[], shots: Shots[]): TalliedResult {
  const blocks = blocksOf(queues, shots);
  const total = totalOf(blocks);
  const [rateLow, rateHigh] = rateInterval(blocks);
  const misses: number[] = [];
  let [movingShots, movingHits] = [0, 0];
  for (const { miss, moving } of shots) {
    for (const [shot, metres] of miss.entries()) {
      if (metres > 0) misses.push(metres);
      movingShots += moving[shot];
      if (metres === 0) movingHits += moving[shot];
    }
  }
  const rate = total.shots > 0 ? total.hits / total.shots : null;
  const medianMiss = misses.length > 0 ? Number(quantile(misses, 0.5).toPrecision(4)) : null;
  return {
    result: { predictor, speed, ...total, rate, rateLow, rateHigh, movingShots, movingHits, medianMiss },
    shots,
    blocks,
  };
}

/** How often shots hit, by the chance that the gunner gave them. Tenths with no shots are left out. */
export function calibrationOf(shots: Shots[]): Tenth[] {
  const tenths = Array.from({ length: 10 }, (_, tenth) => ({
    from: tenth / 10,
    to: (tenth + 1) / 10,
    shots: 0,
    hits: 0,
    stated: 0,
  }));
  for (const { chance, miss } of shots) {
    for (const [shot, stated] of chance.entries()) {
      const tenth = tenths[Math.min(9, Math.floor(10 * stated))];
      tenth.shots++;
      tenth.hits += Number(miss[shot] === 0);
      tenth.stated += stated;
    }
  }
  return tenths
    .filter((tenth) => tenth.shots > 0)
    .map((tenth) => ({ ...tenth, stated: tenth.stated / tenth.shots, rate: tenth.hits / tenth.shots }));
}
