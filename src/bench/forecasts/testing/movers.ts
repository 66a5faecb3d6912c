// Seeded stand-ins for kinds of real motion. Each gives t, x, y, z, t, x, … as a sensor would record it.
import { createRandom } from "../../../math/random.ts";

const STEP = 0.01;

/** Samples `place` about every `interval` seconds, missing some, with jitter and rounding in metres. */
function record(place, seconds, random, { interval, missed = 0, jitter = 0, rounding = 0.001 }) {
  const samples = [];
  const blur = (value) => Math.round((value + jitter * random.normal()) / rounding) * rounding;
  for (let step = 0; step * STEP < seconds; step++) {
    const [x, y, z] = place(step * STEP);
    if (step % Math.round(interval / STEP) === 0 && random.between(0, 1) >= missed)
      samples.push(step * STEP, blur(x), y, blur(z));
  }
  return Float64Array.from(samples);
}

/** A value that eases, with a lag of `lag` seconds, towards a goal that is drawn afresh about every `every` seconds. */
function whim(random, draw, every, lag) {
  let [goal, eased, value] = [draw(), 0, 0];
  return () => {
    if (random.between(0, every) < STEP) goal = draw();
    eased += ((goal - eased) * STEP) / (lag / 3);
    value += ((eased - value) * STEP) / lag;
    return value;
  };
}

/** Something that is steered over the ground, and mostly straight. `sway` is a walker's, in metres. */
const steered =
  ({ top, turn, every, lag, sway = 0 }) =>
  (random) => {
    const speed = whim(random, () => Math.min(top, Math.max(0, random.between(-0.2, 1.5) * top)), 2 * every, 2 * lag);
    const turnRate = whim(random, () => (random.between(0, 1) < 0.5 ? 0 : turn * random.normal()), every, lag);
    let [x, z, heading] = [0, 0, 0];
    return (time) => {
      const step = speed() * STEP;
      heading += turnRate() * STEP;
      x += step * Math.sin(heading);
      z += step * Math.cos(heading);
      const aside = sway * Math.sin(5.7 * time);
      return [x + aside * Math.cos(heading), 0, z - aside * Math.sin(heading)];
    };
  };

function drone(random) {
  const velocities = [1.2, 0.6, 1.2].map((speed) => whim(random, () => speed * random.normal(), 1.2, 0.7));
  let position = [0, 10, 0];
  return () => {
    position = position.map((value, axis) => value + velocities[axis]() * STEP);
    return position;
  };
}

/** Laps of about 25 s, never at quite the same pace or on quite the same line. */
function kart(random) {
  const pace = whim(random, () => 0.08 * random.normal(), 3, 1.5);
  const line = whim(random, () => 1.2 * random.normal(), 3, 1.5);
  let angle = 0;
  return () => {
    angle += 0.25 * (1 + pace()) * STEP;
    const radius = 60 + 15 * Math.sin(3 * angle) + 8 * Math.cos(5 * angle) + line();
    return [radius * Math.sin(angle), 0, radius * Math.cos(angle)];
  };
}

const kind = (seconds, radius, create, sensor) => ({
  task: { seconds, radius },
  record(seed, duration) {
    const random = createRandom(seed);
    return record(create(random), duration, random, sensor);
  },
});

const tank = steered({ top: 11, turn: 0.35, every: 1.5, lag: 0.4 });

export const KINDS = {
  tanks: kind(2.5, 3, tank, { interval: 0.1, missed: 0.15, rounding: 0.01 }),
  "tanks, rounded to half a metre": kind(2.5, 3, tank, { interval: 0.1, missed: 0.15, rounding: 0.5 }),
  "tanks, once a second": kind(2.5, 3, tank, { interval: 1, jitter: 0.1 }),
  karts: kind(2, 3, kart, { interval: 0.1, jitter: 0.02 }),
  cars: kind(2.5, 2, steered({ top: 12, turn: 0.15, every: 4, lag: 1.2 }), { interval: 0.1 }),
  footballers: kind(1, 0.6, steered({ top: 6, turn: 1, every: 1, lag: 0.4 }), { interval: 0.04, rounding: 0.01 }),
  walkers: kind(1.5, 0.3, steered({ top: 1.4, turn: 0.3, every: 3, lag: 0.5, sway: 0.04 }), {
    interval: 0.04,
    jitter: 0.005,
  }),
  drones: kind(1, 0.4, drone, { interval: 0.05 }),
};
