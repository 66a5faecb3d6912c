import { expect, test } from "vitest";
import { read } from "./testing/walk.ts";

/** A minute on a circle, at some m/s. `place` writes each point, from metres east and north. */
function lap(header, speed, radius, place, { rate = 10, waits = 0 } = {}) {
  const rows = Array.from({ length: (60 + waits) * rate + 1 }, (_, i) => {
    const angle = (speed * Math.max(0, i / rate - waits)) / radius;
    return [i / rate, ...place(radius * Math.sin(angle), radius * (1 - Math.cos(angle)), i)];
  });
  return [header, ...rows].join("\n");
}
const scaled = (factor) => (e, n) => [factor * e, factor * n];
const degrees = (lon, lat) => (e, n) => [lon + e / 111_320 / Math.cos((lat * Math.PI) / 180), lat + n / 111_200];
const radians = (lon, lat) => (e, n) => degrees(lon, lat)(e, n).map((angle) => (angle * Math.PI) / 180);
const climbing =
  (place, factor = 1) =>
  (e, n, i) => [...place(e, n), factor * (300 + i / 10)];

test.each([
  ["degrees near Greenwich", lap("t,x,y", 10, 90, degrees(-0.01, 51.5)), "deg", 10],
  ["degrees on the equator", lap("t,x,y", 1.4, 20, degrees(0.2, 0.1)), "deg", 1.4],
  ["an airliner's degrees", lap("t,x,y", 250, 9000, degrees(-150, 61), { rate: 1 }), "deg", 250],
  ["degrees beside a height in metres", lap("t,x,y,z", 10, 90, climbing(degrees(8, 47))), "deg", 10.05],
  ["radians called x and y", lap("t,x,y", 10, 90, radians(11, 48)), "rad", 10],
  ["radians called lon and lat", lap("t,lon,lat", 30, 300, radians(-122, 37)), "rad", 30],
  ["kilometres", lap("t,x,y", 25, 300, scaled(0.001)), "km", 25],
  ["a walk in centimetres", lap("t,x,y", 1.2, 30, scaled(100)), "cm", 1.2],
  ["a stroll in centimetres", lap("t,x,y", 0.6, 30, scaled(100)), "cm", 0.6],
  ["a shuffle round a table in centimetres", lap("t,x,y", 0.4, 0.5, scaled(100)), "cm", 0.39],
  ["centimetres after a long wait", lap("t,x,y", 1, 30, scaled(100), { waits: 900, rate: 2 }), "cm", 1],
  ["millimetres", lap("t,x,y", 0.2, 3, scaled(1000)), "mm", 0.2],
  ["minutes of arc", lap("t,lon,lat", 10, 90, (e, n) => degrees(1, 1)(e, n).map((angle) => 60 * angle)), "arcmin", 10],
  ["heights in millimetres", lap("t,lon,lat,alt", 10, 90, climbing(degrees(8, 47), 1000)), "mm", 10.05],
])("%s do not pass for another unit", (_, text, unit, speed) => {
  expect(() => read(text)).toThrow(expect.objectContaining({ option: "unit", advice: expect.stringContaining(unit) }));
  expect(read(text, { unit }).reading.topSpeed / speed).toBeCloseTo(1, 1);
});

test.each([
  ["a tower that stands", lap("t,x,y", 0, 1, () => [12.34567, 45.67891]), 0],
  ["a slow robot", lap("t,x,y", 0.1, 2, (e, n) => [e + 12, n + 45]), 0.1],
  [
    "a walker who waits, with noise",
    lap("t,x,y", 1.4, 9, (e, n, i) => [e + 9 + (i % 7) / 1e4, n + 9], { waits: 900, rate: 2 }),
    1.4,
  ],
  ["a walker along z", lap("t,x,y,z", 1.4, 1e9, (e, _, i) => [5, 1.7 + (i % 7) / 1e4, e]), 1.4],
  ["a creep that turns on the spot", lap("t,x,y", 0, 1, (_, __, i) => [Math.abs((i % 40) - 20) * 1.5, 4]), 15],
  ["a drone", lap("t,x,y,z", 20, 25, (e, n, i) => [e, 30 + i / 100, n]), 20],
  ["a car on a motorway", lap("t,x,y", 42, 600, scaled(1)), 42],
  ["an airliner", lap("t,lon,lat", 260, 9000, degrees(2, 1)), 260],
])("%s is read with no flag", (_, text, speed) => {
  expect(Math.abs(read(text).reading.topSpeed - speed)).toBeLessThanOrEqual(speed / 50);
});
