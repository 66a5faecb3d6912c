import { toRadians } from "../math/scalar.ts";
import { windowsOf } from "./motion.ts";
import { Ambiguity, quoted } from "./options.ts";
import { type Mover, roughQuantile } from "./recording.ts";
import type { PositionColumns } from "./roles.ts";
import type { Column } from "./table.ts";
import { LENGTH_ADVICE, reachOf, type Space } from "./units.ts";

// A unit that a file does not state is taken only if the motion is believable in it.

/** m/s. Below the least, metres are more likely degrees or kilometres, and above the most a stroll in centimetres. */
const SPEED = { least: 0.05, most: 50 };
/** Turning or braking at more m/s² than this, at that speed, is more like a slow walk in centimetres. */
const JERKY = { acceleration: 25, atSpeed: 30 };
/** Degrees a second, from a slow walk to an airliner. */
const ON_GLOBE = { least: 3e-6, most: 0.004 };
/** What an airliner does not pass: m/s over the ground, m/s of climb, and metres of height. */
const AIRLINER = { speed: 400, climb: 100, height: 20_000 };
/** Successive windows for which a speed must be kept up, to be no glitch. */
const KEPT_UP = 5;

/** Offsets in a sample. */
const [X, Y, Z] = [1, 2, 3];

const square = (value: number): number => value * value;

/** Along some axes, over successive windows. A receiver with no fix writes zeros, which are passed over. */
function* speedsOf(samples: Float64Array, axes: number[]): Generator<number> {
  const isZero = (at: number): boolean => axes.every((axis) => samples[at + axis] === 0);
  for (const [from, to] of windowsOf(samples)) {
    let squares = 0;
    for (const axis of axes) squares += square(samples[to + axis] - samples[from + axis]);
    if (!(isZero(from) || isZero(to)) || samples.length < 100) yield Math.sqrt(squares) / (samples[to] - samples[from]);
  }
}

/** The speed that is often reached while moving, however long the stops are. 0 if nothing moves. */
function paceOf(tracks: Float64Array[], axes: number[]): number {
  let keptUp = 0;
  for (const samples of tracks) {
    const last = new Array<number>(KEPT_UP).fill(0);
    let count = 0;
    for (const speed of speedsOf(samples, axes)) {
      last[count++ % KEPT_UP] = speed;
      if (speed > keptUp) keptUp = Math.max(keptUp, Math.min(...last));
    }
  }
  function* moving(): Generator<number> {
    for (const samples of tracks) for (const speed of speedsOf(samples, axes)) if (speed > keptUp / 10) yield speed;
  }
  return roughQuantile(moving(), 0.9);
}

function* accelerationsOf(tracks: Float64Array[]): Generator<number> {
  for (const samples of tracks) {
    let last: number[] | undefined;
    for (const [from, to] of windowsOf(samples)) {
      const seconds = samples[to] - samples[from];
      const velocity = [X, Y, Z].map((axis) => (samples[to + axis] - samples[from + axis]) / seconds);
      const squares = last?.reduce((sum, part, axis) => sum + square(velocity[axis] - part), 0);
      if (squares) yield Math.sqrt(squares) / seconds;
      last = velocity;
    }
  }
}

const figure = (speed: number): string => speed.toLocaleString("en", { maximumSignificantDigits: 2 });

/** Whether two axes, as degrees or radians, would be a place on the globe that moves as a walker or a vehicle does. */
function movesOnGlobe(paces: number[], axes: Float64Array[]): boolean {
  const pace = Math.max(...paces);
  if (Math.min(...paces) === 0 || pace > ON_GLOBE.most) return false;
  const reach = Math.max(...axes.map(reachOf));
  return reach <= 360 && pace > (reach > 2 * Math.PI ? ON_GLOBE.least : toRadians(ON_GLOBE.least));
}

/** For numbers that were taken as metres, while they are still in the file's own axes. */
export function checkNotDegrees(
  tracks: Float64Array[],
  { coordinates: [{ x, y, z }] }: Space,
  place: PositionColumns<Column>,
  mayBeFrames: boolean,
): void {
  const second = place.y ?? place.z;
  function ask(other: Column | undefined, pace: number): Ambiguity {
    const [a, b] = [place.x, other].map((column) => quoted(column?.label ?? ""));
    const slow = `${a} and ${b} have no unit, and as metres they would move at only ${figure(pace)} m/s`;
    const angles = other === second ? "deg or rad if they are longitude and latitude, in that order, or else " : "";
    const advice = `${angles}a length such as km or m`;
    return new Ambiguity(mayBeFrames ? `${slow}, unless the times count frames (--fps)` : slow, "unit", advice);
  }
  const pace = paceOf(tracks, [X, Y, Z]);
  if (pace > 0 && pace < SPEED.least) throw ask(second, pace);
  // A height in metres must not hide degrees beside it.
  const across = y ? paceOf(tracks, [X]) : 0;
  if (!y || across === 0 || across > ON_GLOBE.most) return;
  const others: [number, Float64Array, Column | undefined][] = [[Z, z, place.z ?? place.y]];
  if (place.y && place.z) others.unshift([Y, y, place.y]);
  for (const [axis, values, column] of others) {
    const along = paceOf(tracks, [axis]);
    if (movesOnGlobe([across, along], [x, values])) throw ask(column, Math.max(across, along));
  }
}

function checkFixes(tracks: Float64Array[], { assumed, coordinates: [{ x, y, z }] }: Space): void {
  const pace = assumed.degrees ? paceOf(tracks, [X, Z]) : 0;
  const reason = `its latitudes and longitudes have no unit, and as degrees they would often move at ${figure(pace)} m/s`;
  if (pace > AIRLINER.speed)
    throw new Ambiguity(
      reason,
      "unit",
      "deg if that is so, or arcmin, ddmm, e7 or semicircles. If they are lengths, name them x and y with --columns",
    );
  // As degrees, every place that radians can name is in the sea off West Africa.
  if (pace > 0 && pace < toRadians(AIRLINER.speed) && reachOf(z) <= Math.PI / 2 && reachOf(x) <= 2 * Math.PI)
    throw new Ambiguity(`${reason}, in the Gulf of Guinea`, "unit", "rad if they are radians, or deg");
  const climb = y && assumed.heights ? paceOf(tracks, [Y]) : 0;
  if (y && (climb > AIRLINER.climb || (climb > 0 && reachOf(y) > AIRLINER.height)))
    throw new Ambiguity(
      `its heights have no unit, and as metres they would reach ${figure(reachOf(y))} m, and climb at ${figure(climb)} m/s`,
      "unit",
      `${LENGTH_ADVICE}, or ignore them (--flat)`,
    );
}

/** For motion that is in metres by now, with y up. */
export function checkSpeed(movers: Mover[], space: Space): void {
  const tracks = movers.flatMap(({ segments }) => segments);
  if (space.isGeographic) checkFixes(tracks, space);
  if (!space.assumed.metres) return;
  const pace = paceOf(tracks, [X, Y, Z]);
  if (pace > SPEED.most || (pace > JERKY.atSpeed && roughQuantile(accelerationsOf(tracks), 0.9) > JERKY.acceleration))
    throw new Ambiguity(
      `its positions have no unit, and as metres they would often move at ${figure(pace)} m/s`,
      "unit",
      LENGTH_ADVICE,
    );
}
