import { expect, test } from "vitest";
import { isBetter } from "./entry.ts";

test("goes rank by a win, then its time, or else by score and then how long they lasted", () => {
  const worstFirst = [
    { outcome: null, time: 5, score: 0 },
    { outcome: "wrecked", time: 40, score: 0 },
    { outcome: null, time: 20, score: 110 },
    { outcome: "time-up", time: 300, score: 900 },
    { outcome: "won", time: 90, score: 400 },
    { outcome: "won", time: 60, score: 300 },
  ];
  for (const [rank, go] of worstFirst.entries())
    expect(worstFirst.map((other) => isBetter(go, other))).toEqual(worstFirst.map((_, other) => rank > other));
});
