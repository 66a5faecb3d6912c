import { expect, test } from "vitest";
import { NO_COMMAND } from "../protocol/command.ts";
import { rounded } from "../replay/numbers.ts";
import { LIMITS } from "./relay/limits.ts";
import { startRelay } from "./testing/relay.ts";

const AHEAD = { ...NO_COMMAND, throttle: 1, weapon: 2 };
const AUTOPILOT = { ...NO_COMMAND, autopilot: true };
const commandsOf = ({ match }) => match.turns.between(0, Infinity);
const commandsBy = (seat, client) => commandsOf(client).filter((each) => each.seat === seat);
/** For `pass`: these clients go on drawing frames. */
const driving =
  (...clients) =>
  () => {
    for (const { match } of clients) match.send(AHEAD);
  };

test("everyone gets the same commands, stamped with tick and seat, and a bot's seat is on autopilot from tick 1", async () => {
  const { gather, pass, settle } = await startRelay();
  const [ann, bob] = await gather("Ann", "Bob");
  ann.addBot();
  ann.start();
  await settle();
  expect(bob.match.setup).toEqual(ann.match.setup);
  ann.match.loaded();
  await pass(1000);
  expect(ann.match.turns.latestTick).toBe(0);
  bob.match.loaded();
  await pass(110);
  const ray = { from: { x: 1.234567, y: 2, z: -0.001 }, way: { x: 0.577351, y: -0.577351, z: 0.577351 } };
  const command = { throttle: 0.333333, steer: -1, aim: { x: 10.126, z: -4 }, ray, fire: true, weapon: 1 };
  bob.match.send({ ...command, mark: { x: 1, z: 2 }, upgrade: "armour" });
  await pass(100);
  expect(commandsOf(ann)).toEqual([
    { tick: 1, seat: 2, command: AUTOPILOT },
    { tick: 7, seat: 1, command: { ...rounded(command), mark: { x: 1, z: 2 }, upgrade: "armour" } },
  ]);
  expect(commandsOf(bob)).toEqual(commandsOf(ann));
  expect([ann.match.turns.latestTick, ann.lobby.isPlaying]).toEqual([12, true]);
});

test("a tab that never loads holds the others up only so long", async () => {
  const { gather, pass, settle } = await startRelay();
  const [ann] = await gather("Ann", "Bob");
  ann.start();
  await settle();
  ann.match.loaded();
  await pass(LIMITS.loadTime, undefined, 500);
  expect(ann.match.turns.latestTick).toBe(0);
  await pass(1010);
  expect(ann.match.turns.latestTick).toBe(60);
});

test.each([
  ["a seat beside it", { command: AHEAD, seat: 0 }, '"seat"'],
  ["a seat in it", { command: { ...AHEAD, seat: 0 } }, '"seat"'],
  ["another tank's wheel", { command: AHEAD, takeWheel: 0 }, '"takeWheel"'],
  ["autopilot", { command: AUTOPILOT }, '"autopilot"'],
  ["too much throttle", { command: { ...AHEAD, throttle: 9 } }, "command.throttle"],
  ["an aim at infinity", { command: { ...AHEAD, aim: { x: Infinity, z: 0 } } }, "command.aim.x"],
  [
    "a ray of no length",
    { command: { ...AHEAD, ray: { from: { x: 0, y: 0, z: 0 }, way: { x: 0, y: 0, z: 0 } } } },
    "ray",
  ],
  ["an unknown upgrade", { command: { ...AHEAD, upgrade: "constructor" } }, "command.upgrade"],
])("a command with %s is refused, and reaches nobody", async (_, fields, fault) => {
  const { gather, raw, pass, settle } = await startRelay();
  const [ann] = await gather("Ann");
  const cheat = await raw({ room: ann.code });
  ann.start();
  await settle();
  ann.match.loaded();
  await cheat.say({ type: "command", match: 1, ...fields });
  await pass(110);
  expect(cheat.refusal()).toContain(fault);
  expect([ann.match.turns.latestTick, commandsOf(ann)]).toEqual([6, []]);
});

test("taps that come within one turn are all played", async () => {
  const { gather, raw, pass, settle } = await startRelay();
  const [ann] = await gather("Ann");
  const bob = await raw({ room: ann.code });
  ann.start();
  await settle();
  ann.match.loaded();
  await bob.say({ type: "loaded", match: 1 });
  for (const tap of [{ fire: true }, { mark: { x: 1, z: 1 } }, { upgrade: "engine" }, { mark: { x: 2, z: 2 } }])
    await bob.say({ type: "command", match: 1, command: { ...NO_COMMAND, ...tap } });
  await bob.say({ type: "command", match: 1, command: AHEAD });
  await pass(200);
  expect(commandsOf(ann)).toEqual([
    { tick: 1, seat: 1, command: { ...AHEAD, fire: true, mark: { x: 1, z: 1 }, upgrade: "engine" } },
    { tick: 3, seat: 1, command: { ...AHEAD, mark: { x: 2, z: 2 } } },
  ]);
});

test("a silent seat idles after a second, is a bot's after five, and is taken back by its next command", async () => {
  const { play, pass } = await startRelay();
  const [ann, bob] = await play("Ann", "Bob");
  bob.match.send(AHEAD);
  await pass(2000, driving(ann));
  expect(ann.match.control).toEqual(["person", "idle"]);
  await pass(4010, driving(ann));
  expect(ann.match.control).toEqual(["person", "bot"]);
  await pass(100, driving(ann, bob));
  expect(ann.match.control).toEqual(["person", "person"]);
  expect(commandsBy(1, ann).map(({ tick, command }) => [tick, command])).toEqual([
    [1, AHEAD],
    [61, { ...NO_COMMAND, weapon: 2 }],
    [301, AUTOPILOT],
    [361, AHEAD],
  ]);
  expect(commandsBy(0, ann)).toEqual([{ tick: 1, seat: 0, command: AHEAD }]);
});

test("the match outlives its host's leaving, and the seat goes when it is over", async () => {
  const { play, pass, join } = await startRelay();
  const [ann, bob] = await play("Ann", "Bob");
  ann.leave();
  await pass(6000, driving(bob));
  expect([bob.match.control, bob.lobby.host]).toEqual([["bot", "person"], 1]);
  expect((await join("Ann", { room: ann.code, token: ann.token })).state).toBe("refused");
  bob.match.finish();
  await pass(100);
  expect(bob.match.end.cause).toBe("finished");
  expect([bob.seat, bob.match.seat, bob.lobby.seats.length]).toEqual([0, 1, 1]);
});

test("one client cannot end the match, and a rematch starts when all have asked", async () => {
  const { play, pass, settle } = await startRelay();
  const [ann, bob] = await play("Ann", "Bob");
  const first = ann.match;
  bob.match.finish();
  bob.rematch();
  await pass(12_000, driving(ann), 100);
  expect(first.isOver).toBe(false);
  first.finish();
  await pass(100);
  expect([first.end.cause, bob.match.isOver, ann.match]).toEqual(["finished", true, first]);
  expect(ann.lobby).toMatchObject({ isPlaying: false, seats: [{ wantsRematch: false }, { wantsRematch: true }] });
  const lastTick = first.turns.latestTick;

  ann.rematch();
  await settle();
  expect([ann.match.id, bob.match.id, ann.lobby.seats[1].wantsRematch]).toEqual([2, 2, false]);
  for (const { match } of [ann, bob]) match.loaded();
  await pass(110);
  expect([ann.match.turns.latestTick, first.turns.latestTick, ann.match.isOver]).toEqual([6, lastTick, false]);
  expect(ann.match.setup.seed).not.toBe(first.setup.seed);
});

test("neither a hidden tab nor a minority keeps a finished match open", async () => {
  const { play, pass } = await startRelay();
  const [ann] = await play("Ann", "Hidden");
  const [cy, di, stubborn] = await play("Cy", "Di", "Stubborn");
  for (const { match } of [ann, cy, di]) match.finish();
  await pass(4500, driving(stubborn), 100);
  expect([ann.match.isOver, cy.match.isOver]).toEqual([false, false]);
  await pass(1000, driving(stubborn), 100);
  expect([ann.match.isOver, cy.match.isOver]).toEqual([true, true]);
});

/** Each client reports its hash in turn. Those without one say nothing. */
async function report({ pass }, clients, tick, hashes) {
  for (const [seat, hash] of hashes.entries()) {
    if (hash) clients[seat].match.report(tick, hash);
    await pass(200, driving(...clients));
  }
}

test.each([
  [
    ["a", "b"],
    [0, 1],
  ],
  [
    ["a", "b", "c"],
    [0, 1, 2],
  ],
  [
    ["a", "b", "a", "b"],
    [0, 1, 2, 3],
  ],
])("hashes %j are a tie, which stops the match for all", async (hashes, seats) => {
  const relay = await startRelay();
  const clients = await relay.play(...["Ann", "Bob", "Cy", "Di"].slice(0, hashes.length));
  await relay.pass(2100);
  await report(
    relay,
    clients,
    60,
    hashes.map(() => "same"),
  );
  await report(relay, clients, 120, hashes);
  for (const { match, lobby } of clients) {
    expect(match.desync).toEqual({ tick: 120, seats, isTie: true });
    expect(match.end).toEqual({ cause: "desync", reason: expect.stringMatching(/^The games of Ann.* at tick 120\./) });
    expect(lobby.isPlaying).toBe(false);
  }
});

test.each([
  [["x", "a", "a"], [0]],
  [["a", "x", "a", undefined], [1]],
  [
    ["x", "y", "a", "a"],
    [0, 1],
  ],
])("with hashes %j, bots take seats %j and the rest play on", async (hashes, seats) => {
  const relay = await startRelay();
  const clients = await relay.play(...["Ann", "Bob", "Cy", "Di"].slice(0, hashes.length));
  await relay.pass(1100);
  await report(relay, clients, 60, hashes);
  await relay.pass(LIMITS.voteTime, driving(...clients), 100);
  await report(relay, clients, 120, hashes);
  const control = hashes.map((_, seat) => (seats.includes(seat) ? "out-of-step" : "person"));
  for (const { match } of clients)
    expect(match).toMatchObject({ desync: { tick: 60, seats, isTie: false }, control, end: undefined });
  for (const seat of seats) expect(commandsBy(seat, clients[2]).at(-1).command).toEqual(AUTOPILOT);

  for (const [seat, { match }] of clients.entries()) if (!seats.includes(seat)) match.finish();
  await relay.pass(100, driving(...clients));
  expect(clients[0].match.end.cause).toBe("finished");
});
