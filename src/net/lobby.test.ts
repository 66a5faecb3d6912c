import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { LIMITS } from "./relay/limits.ts";
import { startRelay, until } from "./testing/relay.ts";

const TEAM_DUEL = { mode: "duel", arena: "anywhere", rounds: 3, inTeams: true };
const MISSION = readFileSync("assets/missions/15-sentries.json", "utf8");
const hosted = (scenario) => ({ mode: "hosted", scenario, difficulty: "normal" });
const namesIn = ({ lobby }) => lobby.seats.map(({ name }) => name);

test("a room is made, and its code lets a friend in", async () => {
  const { gather, join } = await startRelay();
  const [ann, bob] = await gather("Ann", "Bob");
  expect([ann.state, ann.seat, bob.state, bob.seat]).toEqual(["open", 0, "open", 1]);
  expect(bob.lobby).toMatchObject({ host: 0, isPlaying: false, seats: [{ team: 0 }, { team: 1, isPresent: true }] });
  expect(namesIn(ann)).toEqual(["Ann", "Bob"]);
  expect(ann.code).toMatch(/^[\da-f]{20}$/);
  expect(ann.token).toMatch(/^[\da-f]{32}$/);
  expect(JSON.stringify(bob.lobby)).not.toContain(ann.token);
  expect((await join("Cy")).code).not.toBe(ann.code);
  expect(await join("Di", { room: ann.code.slice(1) })).toMatchObject({
    state: "refused",
    reason: expect.stringContaining("no such room"),
  });
});

test("only the host sets the game, adds, removes and starts", async () => {
  const { gather, settle } = await startRelay();
  const [ann, bob] = await gather("Ann", "Bob");
  const before = structuredClone(ann.lobby);
  for (const ask of [() => bob.setGame(TEAM_DUEL), () => bob.addBot(), () => bob.remove(0), () => bob.start()]) {
    ask();
    expect(bob.notice).toBe("");
    await settle();
    expect(bob.notice).toBe("Only the host can do that.");
  }
  expect(ann.lobby).toEqual(before);

  ann.setGame(TEAM_DUEL);
  ann.addBot();
  ann.addBot();
  ann.remove(2);
  await settle();
  expect(bob.lobby.game).toEqual(TEAM_DUEL);
  expect(namesIn(bob)).toEqual(["Ann", "Bob", "Bot 2"]);
  ann.remove(1);
  ann.remove(3);
  await settle();
  expect([bob.state, bob.reason]).toEqual(["refused", "The host removed you from the room."]);
  expect([ann.notice, ...namesIn(ann)]).toEqual(["That seat is empty.", "Ann", "Bot 2"]);
});

test("each chooses their own team, and the host those of the bots", async () => {
  const { gather, settle } = await startRelay();
  const [ann, bob] = await gather("Ann", "Bob");
  ann.addBot();
  await settle();
  bob.chooseTeam(1, 0);
  bob.chooseTeam(2, 1);
  ann.chooseTeam(1, 1);
  await settle();
  expect(ann.lobby.seats.map(({ team }) => team)).toEqual([0, 0, 0]);
  expect([ann.notice, bob.notice]).toEqual([
    "Each player chooses their own team.",
    "Only the host can choose a bot's team.",
  ]);
  ann.chooseTeam(2, 1);
  await settle();
  expect(bob.lobby.seats[2].team).toBe(1);
});

test("a match needs two seats, and a duel in teams needs two sides", async () => {
  const { gather, settle } = await startRelay();
  const [ann] = await gather("Ann");
  ann.start();
  await settle();
  expect(ann.notice).toContain("needs two seats");
  ann.addBot();
  ann.chooseTeam(1, 0);
  ann.setGame(TEAM_DUEL);
  ann.start();
  await settle();
  expect([ann.notice, ann.match]).toEqual(["A duel in teams needs somebody on each team.", undefined]);
  ann.chooseTeam(1, 1);
  ann.start();
  await settle();
  expect(ann.match.setup).toEqual({
    game: TEAM_DUEL,
    seed: expect.any(Number),
    seats: [
      { name: "Ann", team: 0, isBot: false },
      { name: "Bot 1", team: 1, isBot: true },
    ],
  });
  ann.addBot();
  await settle();
  expect(ann.notice).toBe("That must wait until the match is over.");
});

test("a full room, and one in a match, turn a newcomer away", async () => {
  const { gather, play, join, settle } = await startRelay();
  const [ann] = await gather("Ann", "Bob", "Cy", "Di");
  expect((await join("Ed", { room: ann.code })).reason).toBe("This room is full: it has 4 seats.");
  ann.addBot();
  await settle();
  expect(ann.notice).toBe("This room is full: it has 4 seats.");
  const [fay] = await play("Fay", "Gus");
  expect((await join("Ed", { room: fay.code, token: ann.token })).reason).toContain("is in a match");
});

test("names stay text", async () => {
  const { gather, raw, settle } = await startRelay();
  const [ann] = await gather(" <b>Ann</b>\n", "\u202E", "A name that is far too long to show");
  expect(namesIn(ann)).toEqual(["<b>Ann</b>", "Player", "A name that is far t"]);
  ann.rename("Änn 🎯");
  await settle();
  expect(namesIn(ann)[0]).toBe("Änn 🎯");
  expect((await raw({ name: "A\u001B[2J" })).refusal()).toContain("name: It has a control character");
});

test("the next person is the host once the maker leaves, and the room closes after the last", async () => {
  const { gather, join, settle, relay, clock } = await startRelay();
  const [ann] = await gather("Ann");
  ann.addBot();
  const bob = await join("Bob", { room: ann.code });
  ann.leave();
  await settle();
  expect([bob.seat, bob.lobby.host, ...namesIn(bob)]).toEqual([1, 1, "Bot 1", "Bob"]);
  bob.leave();
  await settle();
  expect(relay.counts).toEqual({ rooms: 0, connections: 0 });
  expect(clock.timers.size).toBe(0);
});

test("a host who reloads keeps the seat, and one who stays away loses it", async () => {
  const { raw, join, pass } = await startRelay();
  const first = await raw({ name: "Ann" });
  const { code, token } = first.last("welcome");
  const bob = await join("Bob", { room: code });
  first.socket.close();
  await pass(LIMITS.seatTime - 1000, undefined, 1000);
  expect(bob.lobby).toMatchObject({ host: 0, seats: [{ isPresent: false }, { isPresent: true }] });
  const second = await raw({ room: code, token });
  await pass(2000);
  expect(second.last("lobby")).toMatchObject({ seat: 0, host: 0, seats: [{ name: "Ann", isPresent: true }, {}] });

  second.socket.close();
  await pass(LIMITS.seatTime, undefined, 1000);
  expect([bob.seat, bob.lobby.host, ...namesIn(bob)]).toEqual([0, 0, "Bob"]);
  expect(await join("Ann", { room: code, token })).toMatchObject({ state: "open", seat: 1 });
});

test("a second tab takes the seat, and the first is told", async () => {
  const { gather, join, pass } = await startRelay();
  const [ann, bob] = await gather("Ann", "Bob");
  const again = await join("Bob", { room: ann.code, token: bob.token });
  await pass(1000);
  expect([bob.state, bob.reason]).toEqual(["refused", "This seat was opened in another tab."]);
  expect([again.state, again.seat]).toEqual(["open", 1]);
  expect(ann.lobby.seats).toMatchObject([{}, { isPresent: true }]);
});

test("a hosted mission is checked while the relay goes on answering, and is sent only once", async () => {
  const { join, raw, settle } = await startRelay({ limits: { checksPerAddress: 1 } });
  const ann = await raw({});
  const bob = await join("Bob", { room: ann.last("welcome").code });
  const requests = [{ type: "game", game: hosted(MISSION) }, { type: "start" }, { type: "game", game: hosted("{}") }];
  await Promise.all(requests.map(ann.say));
  await until(() => bob.lobby.game.mode === "hosted");
  bob.rename("Rob");
  await settle();
  expect(ann.heard.flatMap(({ text }) => text ?? [])).toEqual([
    "The mission is still being checked.",
    "Your earlier missions are still being checked. Try again in a moment.",
  ]);
  expect(ann.heard.filter(({ game }) => game?.scenario === MISSION)).toHaveLength(1);
  expect(bob.lobby.game).toEqual(hosted(MISSION));
});

test("a hosted scenario with a fault is refused as a file would be, and so is one that takes too long", async () => {
  const { gather, pass } = await startRelay({ limits: { checkTime: 10 } });
  const [ann] = await gather("Ann");
  ann.setGame(hosted('{ "version": 2, "tanks": [], "gravty": 1 }'));
  expect(await until(() => ann.notice)).toMatch(/^scenario:1:\d+: gravty is not a setting/);
  ann.setGame(hosted(MISSION));
  await pass(10);
  expect(await until(() => ann.notice)).toContain("could not check the mission within");
  ann.setGame(hosted(" ".repeat(200_001)));
  expect(ann.notice).toContain("game.scenario: Too big");
  expect([ann.state, ann.lobby.game.mode]).toEqual(["open", "duel"]);
});
