import { startTimeOf } from "../../recording/recording.ts";
import type { Shots } from "./firing.ts";
import { type Queue, spanOf } from "./queues.ts";
import { type TalliedResult, tally } from "./tally.ts";

/** A gunner's shots at the first queue, in a trial that was stopped. */
export type Begun = { name: string; speed: number; shots: Shots };

function shotsUntil({ time, miss, chance, moving }: Shots, until: number): Shots {
  const end = time.findLastIndex((each) => each <= until) + 1;
  return {
    time: time.slice(0, end),
    miss: miss.slice(0, end),
    chance: chance.slice(0, end),
    moving: moving.slice(0, end),
  };
}

/** Results for the stretch of a queue that all of the gunners had got through, so that they can be compared. */
export function tallyBegun(whole: Queue, begun: Begun[]): { queues: Queue[]; cells: TalliedResult[]; until: number } {
  const until = Math.min(...begun.map(({ shots }) => shots.stoppedAt ?? spanOf(whole)[1]));
  const queues = [{ ...whole, movers: whole.movers.filter(({ segments }) => startTimeOf(segments[0]) <= until) }];
  const cells = begun.map(({ name, speed, shots }) => tally(name, speed, queues, [shotsUntil(shots, until)]));
  return { queues, cells, until };
}
