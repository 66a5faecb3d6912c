import { endTimeOf, type Mover, type Recording, STRIDE, startTimeOf } from "../../recording/recording.ts";

/** Movers of one recording that one gunner meets in turn. Each begins after the one before has ended. */
export type Queue = { source: string; movers: Mover[] };

export function spanOf({ movers }: Queue): [start: number, end: number] {
  const { segments } = movers[movers.length - 1];
  return [startTimeOf(movers[0].segments[0]), endTimeOf(segments[segments.length - 1])];
}

export function samplesIn({ movers }: Queue): number {
  return movers.flatMap(({ segments }) => segments).reduce((sum, { length }) => sum + length / STRIDE, 0);
}

/** As in a game, a gunner keeps what earlier targets taught it. Movers that overlap in time get different gunners. */
export function queuesOf({ source, movers }: Recording): Queue[] {
  const queues: Queue[] = [];
  const ends: number[] = [];
  for (const mover of movers.toSorted((a, b) => startTimeOf(a.segments[0]) - startTimeOf(b.segments[0]))) {
    const [start, end] = spanOf({ source, movers: [mover] });
    const free = ends.findIndex((last) => last < start);
    const index = free < 0 ? queues.push({ source, movers: [] }) - 1 : free;
    queues[index].movers.push(mover);
    ends[index] = end;
  }
  return queues;
}

/** The file, and the mover that the queue's gunner faced at a time. */
export function nameAt({ source, movers }: Queue, time: number): string {
  const id = movers.findLast(({ segments }) => startTimeOf(segments[0]) <= time)?.id;
  return id ? `${source}, ${id}` : source;
}
