import { type GGA, type GLL, type GNS, GPS, type RMC } from "gps";
import type { Bytes } from "../../io/decode.ts";
import type { LeftOut, LogTable } from "../table.ts";
import { linesOf } from "./lines.ts";
import { type Entry, tabulate } from "./records.ts";

type Sentence = GGA | RMC | GLL | GNS;

/** The fields of each sentence that has a position. Receivers add some at the end or leave them out, and GPS.js allows neither. */
const FIELDS: Record<string, number> = { GGA: 15, RMC: 12, GLL: 7, GNS: 13 };
const POSITION = /\$([A-OQ-Z][A-Z](GGA|RMC|GLL|GNS),[^$*]*)(?:\*([\dA-Fa-f]{0,2}))?/g;
const ANY_SENTENCE = /[$!][A-Z][A-Z\d]{2,9}[,*]|^\s*(#|$)/;
/** Milliseconds. */
const DAY = 86_400_000;

/** A logger may put its own time before each sentence. A table with a column of sentences has more than that. */
export function isNmea(head: string): boolean {
  return /^(?:NMEA,|[^#,;\t\r\n]*)\$[A-Z]{2}(?:GGA|RMC|GLL|GNS),/m.test(head.slice(0, 100_000));
}

function checksumOf(body: string): number {
  let sum = 0;
  for (let at = 0; at < body.length; at++) sum ^= body.charCodeAt(at);
  return sum;
}

function parse(body: string, type: string): Sentence | undefined {
  const given = body.trim().split(",");
  const fields = Array.from({ length: FIELDS[type] }, (_, at) => given[at] ?? "");
  // GPS.js also counts on leading zeros, and on a hemisphere.
  const at = { GGA: 2, RMC: 3, GLL: 1, GNS: 2 }[type] ?? 0;
  if (given.length < at + 5 || (fields[at] && !/^[\d.]+,[NS],[\d.]+,[EW]$/.test(fields.slice(at, at + 4).join())))
    return undefined;
  fields[at] = fields[at].replace(/^\d+/, (whole) => whole.padStart(4, "0"));
  fields[at + 2] = fields[at + 2].replace(/^\d+/, (whole) => whole.padStart(5, "0"));
  try {
    return GPS.Parse(`$${fields}*00`) as Sentence;
  } catch {
    return undefined;
  }
}

function hasFix(sentence: Sentence): boolean {
  if (sentence.lat === null || sentence.lon === null || sentence.time === null) return false;
  if (sentence.type === "GGA") return sentence.quality !== null;
  return sentence.type === "GNS" ? /[^N]/.test(sentence.mode) : sentence.status === "active";
}

function* sentencesOf(bytes: Bytes, hasChecksums: boolean, leftOut: LeftOut): Generator<Sentence & { line: number }> {
  let line = 0;
  for (const text of linesOf(bytes)) {
    line++;
    if (!ANY_SENTENCE.test(text)) leftOut.add("line", "with no sentence", `line ${line}`);
    for (const [, body, type, checksum = ""] of text.matchAll(POSITION)) {
      const isIntact = checksum ? Number.parseInt(checksum, 16) === checksumOf(body) : !hasChecksums;
      const sentence = isIntact ? parse(body, type) : undefined;
      if (!isIntact) leftOut.add("sentence", "with a wrong checksum", `line ${line}`);
      else if (!sentence || Number.isNaN(Number(sentence.time)))
        leftOut.add("sentence", "that cannot be read", `line ${line}`);
      else if (!hasFix(sentence)) leftOut.add("sentence", "with no fix", `line ${line}`);
      else yield { ...sentence, line };
    }
  }
}

/** Sentences of one time make one row. Only RMC has the date, and only GGA and GNS have the height. */
function* fixesOf(sentences: Iterable<Sentence & { line: number }>): Generator<Entry> {
  let fix: Entry | undefined;
  let [day, last] = [0, Number.NaN];
  let firstDay: number | undefined;
  for (const sentence of sentences) {
    const { time, lat, lon, line } = sentence;
    const ofDay = Number(time) % DAY;
    if (Math.abs(ofDay - last) > DAY / 2) day -= Math.sign(ofDay - last);
    if (sentence.type === "RMC" && sentence.raw.split(",")[9]) {
      firstDay ??= Math.floor(Number(time) / DAY) - day;
      day = Math.floor(Number(time) / DAY) - firstDay;
    }
    if (!fix || ofDay !== last) {
      if (fix) yield fix;
      const place = { "time (s)": "", "lat (deg)": String(lat), "lon (deg)": String(lon) };
      fix = { line, list: "", fields: new Map(Object.entries(place)) };
    }
    fix.fields.set("time (s)", String((day * DAY + ofDay) / 1000));
    if ("alt" in sentence && sentence.alt !== null) fix.fields.set("altitude (m)", String(sentence.alt));
    last = ofDay;
  }
  if (fix) yield fix;
}

export function openNmea(bytes: Bytes, head: string): LogTable {
  // Some receivers write none. Where most sentences have one, a sentence with none was cut short.
  const checksums = [...head.matchAll(POSITION)].map(([, , , checksum]) => checksum);
  const hasChecksums = checksums.filter(Boolean).length > checksums.length / 2;
  return tabulate((leftOut) => fixesOf(sentencesOf(bytes, hasChecksums, leftOut)), "line");
}
