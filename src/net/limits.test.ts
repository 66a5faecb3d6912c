import { expect, test } from "vitest";
import { version } from "../../package.json";
import { NO_COMMAND } from "../protocol/command.ts";
import { LIMITS } from "./relay/limits.ts";
import { startRelay, until } from "./testing/relay.ts";

const from = (address) => ({ socketOptions: { from: address } });

test("another release is refused by name, whatever else its hello holds", async () => {
  const { raw, relay } = await startRelay();
  expect((await raw({ release: "99.0.0", colour: "red" })).refusal()).toBe(
    `This page is Deflection 99.0.0, and the relay is ${version}. They must be the same release.`,
  );
  expect(relay.counts).toEqual({ rooms: 0, connections: 0 });
});

test("a connection must start with one hello, and soon", async () => {
  const { raw, pass } = await startRelay();
  const [rude, twice, mute] = [await raw(), await raw({}), await raw()];
  await rude.say({ type: "start" });
  await twice.say({ type: "hello", release: version, name: "Again" });
  await pass(LIMITS.helloTime, undefined, 1000);
  expect([rude, twice, mute].map(({ refusal }) => refusal())).toEqual([
    "The first message must be a hello.",
    "A connection says hello only once.",
    "No hello came within 10 seconds.",
  ]);
});

test.each([
  ["a long name", { type: "rename", name: "x".repeat(9000) }, "at most 8,192 bytes, besides a scenario"],
  ["many fields", { type: "game", game: { scenario: "" }, more: Array(5000).fill({}) }, "at most 8,192 bytes"],
  ["a long scenario", { type: "game", game: { mode: "hosted", scenario: "\\".repeat(400_000) } }, "Too big"],
  ["more than can be read", "x".repeat(LIMITS.gameMessage + 1), "at most 1,000,000 bytes"],
])("a message with %s is refused", async (_, message, reason) => {
  const { raw } = await startRelay();
  const client = await raw({});
  client.socket.send(typeof message === "string" ? message : JSON.stringify(message));
  expect(await until(client.refusal)).toContain(reason);
});

test("the rate allows a burst, and then so many a second", async () => {
  const { raw, pass } = await startRelay();
  const client = await raw({});
  const send = (count) => Promise.all(Array.from({ length: count }, () => client.say({ type: "pong" })));
  await send(LIMITS.burst - 10);
  await pass(1000);
  await send(LIMITS.rate);
  expect(client.refusal()).toBeUndefined();
  await send(10);
  expect(client.refusal()).toBe("Too many messages: the limit is 100 a second.");
});

test("WebSocket's own pings count against the rate", async () => {
  const { raw } = await startRelay({ limits: { burst: 10 } });
  const client = await raw({});
  for (let count = 0; count < 10; count++) client.socket.ping();
  expect(await until(client.refusal)).toContain("Too many messages");
});

test("one address cannot take all the rooms, and a room that closes makes way", async () => {
  const { join, settle } = await startRelay({ limits: { rooms: 3, roomsPerAddress: 2 } });
  const [first] = [await join("Ann"), await join("Ann")];
  expect((await join("Ann")).reason).toBe("Your address already has 2 rooms, which is the limit.");
  expect((await join("Bob", from("10.0.0.2"))).state).toBe("open");
  expect((await join("Cy", from("10.0.0.3"))).reason).toBe("The relay is full: it takes 3 rooms.");
  first.leave();
  await settle();
  expect((await join("Ann")).state).toBe("open");
});

test("nor can it take all the connections", async () => {
  const { raw, join } = await startRelay({ limits: { connections: 3, connectionsPerAddress: 2 } });
  await raw();
  await raw();
  expect((await join("Ann")).reason).toBe("Your address already has 2 connections, which is the limit.");
  expect((await join("Bob", from("10.0.0.2"))).state).toBe("open");
  expect((await join("Cy", from("10.0.0.3"))).reason).toBe("The relay is full: it takes 3 connections.");
});

test("nor guess at codes, or renew its rate, by connecting over and over", async () => {
  const { join, pass } = await startRelay({ limits: { connectBurst: 3 } });
  for (let guess = 0; guess < 3; guess++) await join("Ann", { room: `${guess}` });
  expect((await join("Ann")).reason).toBe("Your address is connecting too often: the limit is 2 times a second.");
  expect((await join("Bob", from("10.0.0.2"))).state).toBe("open");
  await pass(500);
  expect((await join("Ann")).state).toBe("open");
});

test("a match is stopped at its greatest length, and the room stays", async () => {
  const { play, pass } = await startRelay({ limits: { matchTime: 2000 } });
  const [ann] = await play("Ann", "Bob");
  await pass(3000, undefined, 100);
  expect(ann.match.end).toEqual({ cause: "too-long", reason: "A match may last at most 2 seconds." });
  expect([ann.match.turns.latestTick, ann.state, ann.lobby.isPlaying]).toEqual([120, "open", false]);
});

test("a hash for a tick to come is refused, so hashes cannot pile up", async () => {
  const { play, pass } = await startRelay();
  const [ann, bob] = await play("Ann", "Bob");
  bob.match.report(600, "soon");
  await pass(100);
  expect([bob.reason, ann.match.isOver]).toEqual(["A hash came for tick 600, which has not been played.", false]);
});

test("a room in which nothing happens is closed, and the relay is then idle", async () => {
  const { gather, pass, relay, clock } = await startRelay({ limits: { roomIdleTime: 120_000 } });
  const [ann, bob] = await gather("Ann", "Bob");
  await pass(100_000, undefined, 2000);
  bob.rename("Rob");
  await pass(118_000, undefined, 2000);
  expect(ann.state).toBe("open");
  await pass(2000);
  expect(ann.reason).toBe("The room was closed, since nothing happened in it for 2 minutes.");
  expect([relay.counts, clock.timers.size]).toEqual([{ rooms: 0, connections: 0 }, 0]);
});

test("a client that answers no ping is dropped, and a match with nobody left is stopped", async () => {
  const { raw, pass, relay, clock } = await startRelay();
  const client = await raw({});
  for (const message of [{ type: "add-bot" }, { type: "start" }, { type: "loaded", match: 1 }])
    await client.say(message);
  await pass(LIMITS.pongTime - 1000, undefined, 1000);
  expect(relay.counts).toEqual({ rooms: 1, connections: 1 });
  await pass(2000, undefined, 1000);
  expect(relay.counts).toEqual({ rooms: 1, connections: 0 });
  await pass(LIMITS.seatTime, undefined, 1000);
  expect([relay.counts.rooms, clock.timers.size]).toEqual([0, 0]);
});

test("a client that does not read is dropped once its backlog is full, and the rest play on", async () => {
  const { gather, raw, pass, relay, settle } = await startRelay({ limits: { backlog: 2000 } });
  const [ann] = await gather("Ann");
  const slow = await raw({ room: ann.code });
  ann.start();
  await settle();
  ann.match.loaded();
  await slow.say({ type: "loaded", match: 1 });
  // As when the system's buffers, which take megabytes, are full.
  const stream = [...relay.sockets.clients][1]._socket;
  stream.cork();
  slow.socket.pause();
  await pass(2010, () => ann.match.send({ ...NO_COMMAND, throttle: 1 }));
  expect(stream.writableLength).toBeLessThan(2300);
  stream.uncork();
  slow.socket.resume();
  expect(await until(slow.refusal)).toContain("too much is waiting to be sent");
  await until(() => !ann.lobby.seats[1].isPresent);
  expect([ann.state, ann.match.turns.latestTick]).toEqual(["open", 120]);
});
