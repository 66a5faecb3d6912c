import fc from "fast-check";

const AXES = ["x", "y", "z"];
export const v = (x = 0, y = 0, z = 0) => ({ x, y, z });
const each = (component) => v(...AXES.map(component));
export const plus = (a, b, factor = 1) => each((axis) => a[axis] + b[axis] * factor);
export const size = (a) => Math.hypot(a.x, a.y, a.z);
export const apart = (a, b) => size(plus(a, b, -1));

export const targetAt = ({ position, velocity = v(), acceleration = v() }, time) =>
  plus(position, plus(velocity, acceleration, time / 2), time);

/** The contract's flight without air, written apart from `positionAt`. */
export const flownTo = (shot, time, step = 0) =>
  plus(plus(shot.start, shot.velocity, time), v(0, -1, 0), (shot.gravity * time * (time + step)) / 2);

/** The contract's flight through air, by the midpoint rule in small steps, until `stop` or for `time`. */
export function flyThroughAir({ start, velocity, gravity, drag, wind }, time, stop = (_y, _vy) => false) {
  let [x, y, z] = [start.x, start.y, start.z];
  let [u, w, s] = [velocity.x - wind.x, velocity.y - wind.y, velocity.z - wind.z];
  let elapsed = 0;
  while (elapsed < time && !stop(y, w)) {
    const rate = drag * Math.sqrt(u * u + w * w + s * s);
    const dt = Math.min(time - elapsed, 0.002, 0.0005 / rate);
    const [mu, mw, ms] = [u - (dt / 2) * rate * u, w - (dt / 2) * (rate * w + gravity), s - (dt / 2) * rate * s];
    const middleRate = drag * Math.sqrt(mu * mu + mw * mw + ms * ms);
    x += dt * (mu + wind.x);
    y += dt * (mw + wind.y);
    z += dt * (ms + wind.z);
    u -= dt * middleRate * mu;
    w -= dt * (middleRate * mw + gravity);
    s -= dt * middleRate * ms;
    elapsed += dt;
  }
  return v(x, y, z);
}

// fast-check's doubles crowd towards zero, so these spread evenly by value or by exponent.
const fraction = fc.noBias(fc.integer({ min: 0, max: 1e9 })).map((n) => n / 1e9);
export const between = (least, most) => fraction.map((part) => least + (most - least) * part);
export const spanning = (least, most) => fraction.map((part) => least * (most / least) ** part);
export const sometimes = (arbitrary, otherwise) => fc.oneof(fc.constant(otherwise), arbitrary);

export const direction = fc.oneof(
  { weight: 1, arbitrary: fc.constantFrom(v(1, 0, 0), v(0, 1, 0), v(0, -1, 0), v(0, 0, -1), v(-1, 0, 0)) },
  {
    weight: 4,
    arbitrary: fc.tuple(between(-1, 1), between(0, 2 * Math.PI)).map(([y, yaw]) => {
      const level = Math.sqrt(1 - y * y);
      return v(level * Math.sin(yaw), y, level * Math.cos(yaw));
    }),
  },
);
export const vector = (length) => fc.tuple(direction, length).map(([unit, factor]) => plus(v(), unit, factor));

/** The whole promised domain, with every option. */
export const anyProblem = fc
  .record({
    origin: sometimes(vector(spanning(1, 1e5)), v()),
    offset: vector(spanning(1e-3, 5e4)),
    speed: spanning(1, 2000),
    gravity: fc.oneof(fc.constantFrom(0, 9.81), between(0, 100), spanning(1e-3, 100)),
    velocity: sometimes(vector(spanning(0.01, 3000)), v()),
    acceleration: sometimes(vector(spanning(0.01, 50)), v()),
    inheritedVelocity: sometimes(vector(spanning(0.1, 100)), v()),
    barrelFraction: sometimes(spanning(1e-4, 0.9), 0),
    integratorStep: fc.constantFrom(0, 1 / 240, 1 / 50),
  })
  .map(({ offset, velocity, acceleration, barrelFraction, ...rest }) => ({
    ...rest,
    target: { position: plus(rest.origin, offset), velocity, acceleration },
    barrelLength: Math.min(10, barrelFraction * size(offset)),
  }));

/** Set RUNS_FACTOR to search harder than the quick default. */
export const runs = (count) => ({ seed: 1, numRuns: count * Number(process.env.RUNS_FACTOR ?? 1), endOnFailure: true });

/** Every force of the contract at once, from a solver's options and its launch, by Runge–Kutta in small steps. */
export function flyWithOptions(options, { start, velocity }, time, steps = 400) {
  const { gravity, linearDamping = 0, drag = 0, wind = v(), thrust = 0, inheritedVelocity = v() } = options;
  const barrel = plus(velocity, inheritedVelocity, -1);
  const steady = plus(gravity, barrel, thrust / size(barrel));
  const acceleration = (u) => plus(plus(steady, u, -linearDamping), plus(u, wind, -1), -drag * apart(u, wind));
  const dt = time / steps;
  let [position, u1] = [start, velocity];
  for (let step = 0; step < steps; step++) {
    const a1 = acceleration(u1);
    const a2 = acceleration(plus(u1, a1, dt / 2));
    const a3 = acceleration(plus(u1, a2, dt / 2));
    const a4 = acceleration(plus(u1, a3, dt));
    position = plus(plus(position, u1, dt), plus(plus(a1, a2), a3), (dt * dt) / 6);
    u1 = plus(u1, plus(plus(a1, a4), plus(a2, a3), 2), dt / 6);
  }
  return position;
}

/** One options object for every solver, without the arc and the forces that its `solver` would refuse. */
export function suited(options) {
  const { solver, arc, drag, wind, thrust, ...rest } = options;
  const inAir = solver === "drag" || solver === "rocket";
  return {
    ...rest,
    solver,
    ...((inAir || solver === "exact") && { arc }),
    ...(inAir && { drag, wind }),
    ...(solver === "rocket" && { thrust }),
  };
}
