// Repeating routes about 45 m from a gun at the origin, each a function from seconds to a position.
import { pathAlong } from "../../ballistics/index.ts";

const at = (x, y, z) => ({ x, y, z });
const TAU = 2 * Math.PI;

/** Straight lines with corners that are turned at once. */
function polyline(points, speed) {
  const path = pathAlong({ waypoints: points.map(([x, y, z]) => at(x, y, z)), speed, loop: true });
  return (time) => path(time, at(0, 0, 0));
}

/** Stands still for `pause` seconds after each `go`. */
const pausing = (route, go, pause) => (time) =>
  route(Math.floor(time / (go + pause)) * go + Math.min(time % (go + pause), go));

const teeth = Array.from({ length: 7 }, (_, tooth) => [5 * tooth - 15, 1, tooth % 2 ? 50 : 40]);
const square = polyline(
  [
    [-8, 1, 37],
    [8, 1, 37],
    [8, 1, 53],
    [-8, 1, 53],
  ],
  8,
);

export const ROUTES = {
  circle: (t) => at(10 * Math.sin(0.8 * t), 1, 45 + 10 * Math.cos(0.8 * t)),
  "zig-zag there and back": polyline([...teeth, ...teeth.slice(1, -1).reverse()], 9),
  "fast shuttle": polyline(
    [
      [-9, 1, 45],
      [9, 1, 45],
    ],
    14,
  ),
  "square with pauses": pausing(square, 2, 1.3),
  "figure of eight": (t) => at(14 * Math.sin(0.6 * t), 1, 45 + 7 * Math.sin(1.2 * t)),
  "weave round the gun": (t) => {
    const radius = 45 + 5 * Math.sin((TAU * t) / 3.1);
    return at(radius * Math.sin(0.15 * t), 1, radius * Math.cos(0.15 * t));
  },
  "zig-zag round the gun": (t) => {
    const radius = 41 + 8 * Math.abs(((t / 1.37) % 2) - 1);
    return at(radius * Math.sin(0.12 * t), 1, radius * Math.cos(0.12 * t));
  },
  "long lap": polyline(
    [
      [-25, 1, 35],
      [20, 1, 32],
      [5, 1, 45],
      [25, 1, 55],
      [-20, 1, 52],
    ],
    5,
  ),
  "bobbing in place": (t) => at(0, 12 + 5 * Math.sin(1.9 * t), 43),
  "vertical loop": (t) => at(8 * Math.sin(t), 14 + 8 * Math.cos(t), 43),
  "knot in the air": (t) => at(12 * Math.sin(0.5 * t), 15 + 5 * Math.sin(1.5 * t), 42 + 8 * Math.cos(t)),
  "sharp corners in the air": polyline(
    [
      [-10, 4, 40],
      [0, 18, 46],
      [10, 6, 38],
      [2, 15, 50],
    ],
    11,
  ),
};

/** Each gives the next frame's length in seconds. */
export const FRAME_RATES = {
  "30 Hz": () => () => 1 / 30,
  "144 Hz": () => () => 1 / 144,
  "an uneven rate": () => {
    let state = 1;
    return () => {
      state = (state * 48271) % 2147483647;
      return state % 50 === 0 ? 0.12 : 0.002 + 0.04 * (state / 2147483647);
    };
  },
};
