import { studentsT, wilsonInterval, Z_95 } from "../statistics.ts";

/** Shots that are near in time, by one gunner, and so hit or miss together more often than chance would have it. */
export type Block = { shots: number; hits: number };

export function totalOf(blocks: Block[]): Block {
  return blocks.reduce((sum, { shots, hits }) => ({ shots: sum.shots + shots, hits: sum.hits + hits }), {
    shots: 0,
    hits: 0,
  });
}

/** How far each block pulls the overall rate. */
function pulls(blocks: Block[]): number[] {
  const total = totalOf(blocks);
  return blocks.map(({ shots, hits }) => (hits - (shots * total.hits) / total.shots) / total.shots);
}

function varianceOf(deviations: number[], count: number): number {
  return (deviations.reduce((sum, each) => sum + each * each, 0) * count) / (count - 1);
}

/**
 * A 95% interval for the hit rate. It is Wilson's, for the number of independent shots that would vary as much as the
 * blocks do (Korn and Graubard's effective sample size).
 */
export function rateInterval(blocks: Block[]): [number, number] {
  const count = blocks.filter(({ shots }) => shots > 0).length;
  if (count < 2) return [0, 1];
  const { shots, hits } = totalOf(blocks);
  const rate = hits / shots;
  const independent =
    hits === 0 || hits === shots ? shots : Math.min(shots, (rate * (1 - rate)) / varianceOf(pulls(blocks), count));
  const widening = studentsT(count - 1) / Z_95;
  const effective = independent / (widening * widening);
  return wilsonInterval(hits === shots ? effective : rate * effective, effective);
}

/** A 95% interval for how much higher one gunner's rate is than another's, over the same blocks. */
export function leadInterval(first: Block[], second: Block[]): [number, number] {
  const count = first.filter(({ shots }) => shots > 0).length;
  if (count < 2) return [-1, 1];
  const [a, b] = [totalOf(first), totalOf(second)];
  const others = pulls(second);
  const lead = a.hits / a.shots - b.hits / b.shots;
  const spread =
    studentsT(count - 1) *
    Math.sqrt(
      varianceOf(
        pulls(first).map((pull, block) => pull - others[block]),
        count,
      ),
    );
  return [Math.max(-1, lead - spread), Math.min(1, lead + spread)];
}
