// @module-tag slow

import { expect, test } from "vitest";
import { SYSTEM_CLOCK } from "../../net/clock.ts";
import { startRelay } from "../../net/testing/relay.ts";
import { compileHavokInNode } from "../../sim/physics/havok-node.ts";
import { HeadlessPlayer } from "./headless-player.ts";
import { playMatch } from "./play.ts";

const havok = await compileHavokInNode();

test("four sims finish in step through delay, jitter and a stall", async () => {
  // So patient that a busy machine cannot be taken for a silent player.
  const limits = { botTime: 1e6, voteTime: 1e6, pongTime: 1e6, checkTime: 1e6, helloTime: 1e6 };
  const { port } = await startRelay({ clock: SYSTEM_CLOCK, limits });
  const { players } = await playMatch(port, 5, havok, { delay: 75, jitter: 25 });
  const [first] = players;
  expect(first.hashes.length).toBeGreaterThanOrEqual(5);
  expect(first.sim.hash).toEqual(expect.any(String));
  for (const { hashes, sim, link } of players) {
    expect([hashes, sim.hash]).toEqual([first.hashes, first.sim.hash]);
    expect([link.end.cause, link.desync]).toEqual(["finished", undefined]);
  }
  const drivers = first.link.turns.between(0, Infinity).filter(({ command }) => command.aim);
  expect(new Set(drivers.map(({ seat }) => seat)).size).toBe(4);
});

/** People in the usual duel, with real sims on a clock that the test moves. */
async function duel(...names) {
  const relay = await startRelay();
  const clients = await relay.play(...names);
  const players = await Promise.all(clients.map(({ match }) => HeadlessPlayer.create(match, havok)));
  const playFor = (milliseconds) =>
    relay.pass(milliseconds, () => {
      for (const player of players) player.frame(relay.clock.now());
    });
  return { ...relay, clients, players, playFor };
}

test("a doctored client is reported, and the others play on in step with a bot in its seat", async () => {
  const { players, playFor } = await duel("Ann", "Cheat", "Cy");
  const [ann, cheat, cy] = players;
  await playFor(1500);
  cheat.sim.state.units.health[cheat.sim.state.players[0]] -= 1;
  await playFor(4000);
  for (const { link } of players) expect(link.desync).toEqual({ tick: 120, seats: [1], isTie: false });
  expect([ann.link.isOver, ann.sim.state.commands[1].autopilot]).toEqual([false, true]);
  expect(ann.hashes).toHaveLength(5);
  expect(cy.hashes).toEqual(ann.hashes);
});

test("a reload in mid-fight catches up by simulating, and plays on in step", async () => {
  const { clients, players, playFor, join } = await duel("Ann", "Bob");
  await playFor(4000);
  players.pop();
  await playFor(6000);
  expect(players[0].sim.state.commands[1].autopilot).toBe(true);
  const again = await join("Bob", { room: clients[1].code, token: clients[1].token });
  players.push(await HeadlessPlayer.create(again.match, havok));
  await playFor(4500);
  const [ann, bob] = players;
  expect(bob.hashes).toHaveLength(14);
  expect(bob.hashes).toEqual(ann.hashes);
  expect([ann.link.desync, ann.link.control]).toEqual([undefined, ["person", "person"]]);
});
