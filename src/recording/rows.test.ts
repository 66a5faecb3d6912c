// @module-tag slow
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import fc from "fast-check";
import { expect, test } from "vitest";
import { damagedLog } from "./testing/damaged-logs.ts";
import { gpx, read } from "./testing/walk.ts";

test("every row is a sample, or is counted in a note", () => {
  const formats = [];
  fc.assert(
    fc.property(damagedLog, ({ format, text, rows }) => {
      let reading: ReturnType<typeof read>["reading"];
      try {
        ({ reading } = read(text));
      } catch (error) {
        return expect(error.name, error.stack).toBe("InputError") && undefined;
      }
      const counts = reading.notes.map((note) => Number(/^Left out (\d+)/.exec(note)?.[1] ?? 0));
      expect(
        counts.reduce((sum, count) => sum + count, reading.samples),
        reading.notes.join("\n"),
      ).toBe(rows);
      formats.push(format);
    }),
    { seed: 1, numRuns: 200 },
  );
  expect(new Set(formats).size).toBe(7);
  expect(formats.length).toBeGreaterThan(140);
});

setFlagsFromString("--expose-gc");
const collect = runInNewContext("gc");
setFlagsFromString("--no-expose-gc");

function bytesInUse() {
  collect();
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

const ROWS = 20_000;
const NOTE = "a long note ".repeat(25);
const name = (i) => `the mover that is number ${Math.floor(i / 100)}`;
const object = (i) => `{"name":"${name(i)}","t":${i},"x":${i},"y":3,"note":"${NOTE}"}`;
const point = (i) => `<trkpt lat="48" lon="${11 + i / 1e5}"><time>${i}</time><desc>${NOTE}</desc></trkpt>`;
const all = (row, between) => Array.from({ length: ROWS }, (_, i) => row(i)).join(between);

test.each([
  ["CSV", () => `name,t,x,y,note\n${all((i) => `${name(i)},${i},${i},3,${NOTE}`, "\n")}`],
  ["JSON", () => `{"log":[${all(object, ",")}]}`],
  ["JSON Lines", () => all(object, "\n")],
  ["GPX", () => gpx(`<trk><trkseg>${all(point, "")}</trkseg></trk>`)],
])("memory grows with the numbers in %s, and not with its text", (_, write) => {
  const bytes = Buffer.from(write());
  const [middle, end] = [0.3, 0.95].map((part) => Math.floor(part * bytes.length));
  const used = {};
  function subarray(from, to) {
    for (const mark of [middle, end]) if (from <= mark && mark < to) used[mark] = bytesInUse();
    return bytes.subarray(from, to);
  }
  expect(read({ length: bytes.length, subarray }).reading.samples).toBe(ROWS);
  // Each row is over 300 bytes of text.
  expect((used[end] - used[middle]) / (0.65 * ROWS)).toBeLessThan(60);
});

test("a column that numbers the rows is let go, but so many movers are refused", () => {
  const text = `id,t,x,y\n${Array.from({ length: 100_001 }, (_, i) => `${i},${i},${i},0`).join("\n")}`;
  expect(read(text).reading).toMatchObject({ movers: 1, samples: 100_001 });
  expect(() => read(text, { columns: "id,t,x,y" })).toThrow("over the limit of 100,000 movers");
});

test("thousands of rows in any order are sorted", () => {
  const rows = Array.from({ length: 5003 }, (_, row) => (row * 1009) % 5003).map((t) => `${t},${2 * t},0`);
  expect(read(`t (s),x,y\n${rows.join("\n")}`).reading).toMatchObject({ movers: 1, samples: 5003, pathLength: 10_004 });
});
