import fc from "fast-check";
import { clock, gga, gpx, trkpt } from "./walk.ts";

const BLANKS = ["", "NaN", "null", "#N/A", "-inf"];
const ODD = ["1e308", "-1e999", "1e19", "9e14", "-9e14", "1e-320", "0", "-0", "-77", "oops", "3,5", '"', "12:00:00"];

const mishap = fc.oneof(
  fc.record({ column: fc.nat(3), cell: fc.constantFrom(...BLANKS) }),
  fc.record({ column: fc.nat(3), cell: fc.constantFrom(...ODD) }),
  fc.constantFrom(
    { cell: "" },
    { cell: "lost" },
    { repeats: true },
    { isLate: true },
    { leaps: true },
    { isCut: true },
    { isMarked: true },
  ),
);

const cellsOf = (s, time = s.t) =>
  [time, s.e, s.u, s.n].map((value, at) => (s.cell !== undefined && (s.column ?? at) === at ? s.cell : value));
const objectOf = (s) => {
  const [t, x, y, z] = cellsOf(s);
  return JSON.stringify({ id: s.id, t, pos: { x, y, z } });
};
const asLines = (header, line) => (rows) =>
  [...header, ...rows.map((s) => (s.isMarked ? "#" : "") + line(s).slice(0, s.isCut ? 11 : undefined))].join("\n");
const spoil = (text, { cell }, part) => (cell === undefined ? text : text.replace(part, cell.replace('"', "")));

const WRITERS = {
  csv: asLines(["name,t,x,y,z"], (s) => [s.id, ...cellsOf(s)].join()),
  semicolons: asLines(["name;time;x;y;z"], (s) => [s.id, ...cellsOf(s, clock(s.t))].join(";")),
  spaces: asLines(["id t x y z"], (s) => [s.id, ...cellsOf(s)].join(" ")),
  json: (rows) => `{"log":[${rows.map(objectOf)}]}`,
  jsonl: (rows) => asLines([], objectOf)(rows.map((s) => ({ ...s, isMarked: false }))),
  gpx: (rows) =>
    gpx(
      `<trk><trkseg>${rows.map((s) => spoil(trkpt(s), s, [/2024.*Z/, /48\.\d+|47\.\d+/, /(?<=<ele>)[^<]*/][(s.column ?? 0) % 3])).join("\n")}</trkseg></trk>`,
    ),
  nmea: (rows) => asLines([], (s) => spoil(gga(s), s, /(?<=,N,)[\d.]+/))(rows),
};

/** A log in any format, with mishaps in some of its rows, and the number of its rows of data. */
export const damagedLog = fc
  .record({
    format: fc.constantFrom(...Object.keys(WRITERS)),
    movers: fc.integer({ min: 1, max: 3 }),
    rate: fc.constantFrom(1, 10),
    mishaps: fc.array(fc.tuple(fc.nat(119), mishap), { maxLength: 5 }),
  })
  .map(({ format, movers, rate, mishaps }) => {
    const count = /gpx|nmea/.test(format) ? 1 : movers;
    const rows = Array.from({ length: 120 }, (_, row) => {
      const [mover, t] = [row % count, Math.floor(row / count) / rate];
      const { repeats, isLate, leaps, ...rest } = new Map(mishaps).get(row) ?? {};
      const place = { e: 3 * t - 50 * mover + (leaps ? 5000 : 0), n: Math.round(600 * Math.sin(t / 3)) / 100, u: 1 };
      const sample = { id: `mover${mover}`, t: t + (isLate ? 500 : 0), ...place, ...rest };
      // NMEA's sentences of one time are one row.
      return repeats && format !== "nmea" ? [sample, sample] : [sample];
    }).flat();
    return { format, text: WRITERS[format](rows), rows: rows.length };
  });
