import type { SimEvent } from "./events.ts";
import { MOST_RECORDS } from "./shot-record.ts";

/** What must be kept of the events of frames that are skipped: every crater, and the latest shot records. */
export function lastingEvents(events: SimEvent[]): SimEvent[] {
  const records = events.filter(({ kind }) => kind === "record");
  return [...events.filter(({ kind }) => kind === "crater"), ...records.slice(-MOST_RECORDS)];
}
