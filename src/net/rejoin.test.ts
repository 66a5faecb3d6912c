import { expect, test } from "vitest";
import { NO_COMMAND } from "../protocol/command.ts";
import { LIMITS } from "./relay/limits.ts";
import { startRelay, until } from "./testing/relay.ts";

const commandsOf = ({ match }) => match.turns.between(0, Infinity);

/** For `pass`: a new command from each in every frame. */
function sweeping(...clients) {
  let x = 0;
  return () => {
    for (const { match } of clients) match.send({ ...NO_COMMAND, throttle: 1, aim: { x: ++x / 7, z: x % 97 } });
  };
}

test("a reload gets its seat, the setup and all the turns, in pieces, and its old hashes are still compared", async () => {
  const { play, pass, join, raw, settle } = await startRelay();
  const [ann, bob, cy] = await play("Ann", "Bob", "Cy");
  await pass(40_000, sweeping(ann, bob, cy), 40);
  const { latestTick } = ann.match.turns;

  const tap = await raw({ room: bob.code, token: bob.token });
  await until(() => tap.last("status"));
  const sizes = tap.heard.filter(({ type }) => type === "turns").map((piece) => JSON.stringify(piece).length);
  expect(sizes.length).toBeGreaterThan(3);
  expect(Math.max(...sizes)).toBeLessThan(17_000);

  const again = await join("Bob", { room: bob.code, token: bob.token });
  expect(again.match).toMatchObject({ seat: 1, setup: ann.match.setup, joinedAt: latestTick });
  await until(() => again.match.turns.latestTick === latestTick);
  await pass(500, sweeping(ann, again, cy));
  expect(commandsOf(again)).toEqual(commandsOf(ann));
  expect(commandsOf(again).length).toBeGreaterThan(2000);

  for (let tick = 60; tick <= latestTick; tick += 60) {
    for (const { match } of [ann, cy]) match.report(tick, `at ${tick}`);
    again.match.report(tick, tick === 900 ? "wrong" : `at ${tick}`);
  }
  await settle();
  await pass(300);
  expect(ann.match.desync).toEqual({ tick: 900, seats: [1], isTie: false });
});

test("the hashes of a long catch-up do not trip the rate limit", async () => {
  const { play, pass, clock } = await startRelay({ limits: { burst: 30 } });
  const [ann, bob] = await play("Ann", "Bob");
  await pass(240_100, undefined, 2000);
  for (let tick = 60; tick <= 14_400; tick += 60) {
    ann.match.report(tick, "same");
    bob.match.report(tick, tick === 14_400 ? "last" : "same");
    clock.advance(0.1);
  }
  await pass(500);
  expect([ann.state, bob.state, bob.match.desync.tick]).toEqual(["open", "open", 14_400]);
});

test("a dropped connection comes back by itself to the same match, with no turn lost or doubled", async () => {
  const { play, pass, socketOf } = await startRelay();
  const [ann, bob] = await play("Ann", "Bob");
  const { match } = bob;
  await pass(1000, sweeping(ann, bob));
  socketOf(bob).terminate();
  await pass(200, sweeping(ann, bob));
  expect([bob.state, ann.lobby.seats[1].isPresent]).toEqual(["reconnecting", false]);
  await pass(500, sweeping(ann, bob));
  expect([bob.state, ann.lobby.seats[1].isPresent]).toEqual(["open", true]);
  expect(bob.match).toBe(match);
  expect(commandsOf(bob)).toEqual(commandsOf(ann));
});

test("a client that was away as the match ended gets the rest of it", async () => {
  const { play, pass, socketOf } = await startRelay();
  const [ann, bob] = await play("Ann", "Bob");
  socketOf(bob).terminate();
  await pass(100, sweeping(ann));
  ann.match.finish();
  await pass(100);
  expect([ann.match.isOver, bob.match.isOver]).toEqual([true, false]);
  await pass(200);
  expect(bob.match.end.cause).toBe("finished");
  expect([bob.match.turns.latestTick, commandsOf(bob)]).toEqual([ann.match.turns.latestTick, commandsOf(ann)]);
});

test("a connection that goes dead without closing is noticed and replaced", async () => {
  const { play, pass, socketOf } = await startRelay();
  const [ann, bob] = await play("Ann", "Bob");
  const dead = socketOf(bob);
  dead.pause();
  await pass(7000, undefined, 100);
  expect(socketOf(bob)).toBe(dead);
  // It would never answer the relay's goodbye, which `pass` waits for.
  dead.close = () => dead.terminate();
  await pass(4000, undefined, 100);
  expect(socketOf(bob)).not.toBe(dead);
  expect([bob.state, bob.match.turns.latestTick]).toEqual(["open", ann.match.turns.latestTick]);
});

test("when the relay dies, clients try again, give up, and keep the turns so far", async () => {
  const { play, pass, stop, join, clock } = await startRelay();
  const [ann, bob] = await play("Ann", "Bob");
  await pass(1010, sweeping(ann, bob));
  const before = commandsOf(ann);
  stop();
  await pass(10_000, undefined, 250);
  expect(ann.state).toBe("reconnecting");
  await pass(LIMITS.seatTime, undefined, 250);
  const reason = "The connection to the relay was lost.";
  expect(ann).toMatchObject({ state: "lost", reason, match: { end: { cause: "lost", reason } } });
  expect([ann.match.turns.latestTick, commandsOf(ann)]).toEqual([60, before]);
  expect(await join("Cy")).toMatchObject({ state: "no-relay", reason: expect.stringContaining("No relay answers") });
  expect(clock.timers.size).toBe(0);
});

test("a client is lost if the relay has forgotten its room", async () => {
  const { gather, pass, socketOf } = await startRelay({ limits: { seatTime: 100 } });
  const [ann] = await gather("Ann");
  socketOf(ann).terminate();
  await pass(500);
  expect(ann).toMatchObject({ state: "lost", reason: expect.stringContaining("no such room") });
});

test("the ping is the time that an answer takes, and the whole room sees it", async () => {
  const { gather, raw, pass } = await startRelay();
  const [ann] = await gather("Ann");
  const bob = await raw({ room: ann.code });
  await pass(80);
  await bob.say({ type: "pong" });
  await pass(2000, undefined, 500);
  expect(ann.lobby.seats[1].ping).toBe(80);
});
