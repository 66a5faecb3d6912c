import { expect, test } from "vitest";
import { lastingEvents } from "./lasting-events.ts";
import { MOST_RECORDS } from "./shot-record.ts";

test("every crater outlasts skipped frames, however many records follow it", () => {
  const some = (kind) => Array.from({ length: MOST_RECORDS + 5 }, (_, tick) => ({ kind, tick }));
  expect(lastingEvents([...some("crater"), ...some("launch"), ...some("record")])).toEqual([
    ...some("crater"),
    ...some("record").slice(5),
  ]);
});
