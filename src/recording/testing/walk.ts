import { expect } from "vitest";
import { readRecording } from "../read.ts";

/** Twelve seconds of a weaving walk over a low hill, at 10 Hz: east, north and up in metres. */
export const WALK = Array.from({ length: 121 }, (_, i) => {
  const round = (value) => Number(value.toFixed(3));
  return {
    i,
    t: i / 10,
    e: round(0.2 * i - 7.5),
    n: round(6 * Math.sin(i / 20)),
    u: round(1 + 0.3 * Math.sin(i / 40)),
  };
});
export const table = (header, row, walk = WALK) => [...(header ? [header] : []), ...walk.map(row), ""].join("\n");
export const PLAIN = table("t,x,y,z", ({ t, e, n, u }) => `${t},${e},${u},${n}`);
export const read = (content, options) => readRecording(content, "f.csv", options);
export const samplesOf = ({ segments }) => segments.flatMap((segment) => [...segment]);
export const comma = (text) => text.replaceAll(".", ",");
const two = (value) => String(value).padStart(2, "0");
/** A time of day, from seconds after midnight. */
export const clock = (s) =>
  `${two(Math.floor(s / 3600) % 24)}:${two(Math.floor(s / 60) % 60)}:${(s % 60).toFixed(1).padStart(4, "0")}`;
/** At 48° north, a degree is this many metres on WGS 84. */
const [PER_LAT, PER_LON] = [111_190.3, 74_625.4];
export const geo = ({ e, n }) => [48 + n / PER_LAT, 11 + e / PER_LON];
export const nmea = (sample) =>
  geo(sample).map((degrees) => (100 * Math.floor(degrees) + 60 * (degrees % 1)).toFixed(7));
export const fix = (sample) => geo(sample).map((degrees) => degrees.toFixed(9));

export function expectWalk(mover, { flat = false, fromFirst = false, walk = WALK } = {}) {
  const samples = samplesOf(mover);
  const expected = walk.flatMap(({ t, e, n, u }) => [t, fromFirst ? e - walk[0].e : e, flat ? 0 : u, n]);
  expect(samples).toHaveLength(expected.length);
  expect(Math.max(...samples.map((value, at) => Math.abs(value - expected[at])))).toBeLessThan(0.004);
}

export const FLAT = { flat: true };
export const GPS = { fromFirst: true };

/** An NMEA sentence, with its checksum. */
export const sentence = (body) =>
  `$${body}*${[...body]
    .reduce((sum, letter) => sum ^ letter.charCodeAt(0), 0)
    .toString(16)
    .toUpperCase()
    .padStart(2, "0")}`;
const packed = (t) => `${clock(t).replaceAll(":", "")}00`;
export const gga = (s, talker = "GP", quality = 1) =>
  sentence(`${talker}GGA,${packed(s.t)},${nmea(s)[0]},N,0${nmea(s)[1]},E,${quality},08,0.9,${s.u},M,46.9,M,,`);
export const rmc = (s, status = "A", date = "010524") =>
  sentence(`GPRMC,${packed(s.t)},${status},${nmea(s)[0]},N,0${nmea(s)[1]},E,3.9,84.4,${date},,`);
export const trkpt = (s) =>
  `<trkpt lat="${fix(s)[0]}" lon="${fix(s)[1]}"><ele>${s.u}</ele><time>2024-05-01T${clock(s.t)}Z</time></trkpt>`;
export const gpx = (inside) =>
  `<?xml version="1.0"?>\n<gpx xmlns="http://www.topografix.com/GPX/1/1">\n${inside}</gpx>\n`;
