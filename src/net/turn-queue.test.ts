import { expect, test } from "vitest";
import { createRandom } from "../math/random.ts";
import { TICK_MS, TURN_MS, TURN_TICKS } from "./timing.ts";
import { TurnQueue } from "./turn-queue.ts";

test("between leaves out its first tick and takes in its last", () => {
  const queue = new TurnQueue();
  const commands = [1, 1, 3, 7].map((tick, seat) => ({ tick, seat }));
  queue.add(4, commands.slice(0, 3));
  queue.add(8, commands.slice(3));
  expect([queue.between(0, 1), queue.between(1, 7), queue.between(3, 6)]).toEqual([
    commands.slice(0, 2),
    commands.slice(2),
    [],
  ]);
});

/** Plays for 20 s. `arrival` gives when a turn comes, from when it was sent. `lag` is how far the screen is behind the relay. */
function watch(arrival, frameMs = TICK_MS) {
  const queue = new TurnQueue();
  const frames = [];
  let [turn, next, shown] = [1, arrival(TURN_MS), 0];
  for (let now = 0; now < 20_000; now += frameMs) {
    for (; next <= now; next = Math.max(next, arrival(++turn * TURN_MS))) queue.add(turn * TURN_TICKS, [], next);
    const speed = queue.pace(shown, now);
    const wanted = shown + (speed * frameMs) / TICK_MS;
    shown = Math.min(wanted, queue.latestTick);
    frames.push({ now, speed, isHeldUp: shown < wanted, lag: now - shown * TICK_MS, delay: queue.delay });
  }
  return (from, to = Infinity) => {
    const span = frames.filter(({ now }) => now >= from && now < to);
    const most = (read) => Math.max(...span.map(read));
    return {
      heldUp: span.filter(({ isHeldUp }) => isHeldUp).length / span.length,
      lag: most(({ lag }) => lag),
      delay: most(({ delay }) => delay),
      wobble: most(({ speed }) => Math.abs(speed - 1)),
    };
  };
}

function jittery(latency, jitter) {
  const { between } = createRandom(1);
  return (sent) => sent + latency + between(-jitter, jitter);
}

test.each([144, 60, 20])(
  "on a steady connection, at %i frames a second, it plays evenly, a turn and a tick behind",
  (rate) => {
    const { heldUp, lag, wobble } = watch(jittery(10, 0), 1000 / rate)(3000);
    expect(heldUp).toBe(0);
    expect(wobble).toBeLessThan(0.01);
    expect(lag).toBeLessThan(10 + TURN_MS + TICK_MS + 1);
  },
);

test("the buffer grows to hold jitter, and no further", () => {
  const { heldUp, lag, wobble, delay } = watch(jittery(100, 50))(4000);
  expect(heldUp).toBeLessThan(0.005);
  expect(wobble).toBeLessThan(0.05);
  expect(lag).toBeLessThan(150 + TURN_MS + TICK_MS + 1);
  expect(delay).toBeGreaterThan(watch(jittery(100, 0))(4000).delay + 30);
});

test("it shrinks again when the jitter stops", () => {
  const rough = jittery(100, 90);
  const span = watch((sent) => (sent < 8000 ? rough(sent) : sent + 10));
  expect(span(5000, 8000).lag).toBeGreaterThan(200);
  expect(span(13_000).lag).toBeLessThan(70);
});

test("two seconds after a stall of three, the delay is back to what it was", () => {
  const usual = jittery(75, 25);
  const span = watch((sent) => (usual(sent) > 8000 && sent < 10_900 ? 11_000 : usual(sent)));
  expect(span(10_000, 11_000).lag).toBeGreaterThan(2900);
  expect(span(13_000).lag).toBeLessThan(span(4000, 7500).lag + 20);
  expect(span(11_000).delay).toBeLessThan(span(4000, 7500).delay + 10);
});

test("it settles on a route that has become slower for good", () => {
  const { heldUp, lag } = watch((sent) => sent + (sent < 5000 ? 20 : 500))(10_000);
  expect(heldUp).toBe(0);
  expect(lag).toBeLessThan(560);
});
