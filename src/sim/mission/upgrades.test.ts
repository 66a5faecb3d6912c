import { expect, test } from "vitest";
import { UPGRADE_NAMES } from "../../protocol/upgrades.ts";
import { captureFrame } from "../frames.ts";
import { speedOf } from "../state/motion.ts";
import { command, healthOf, setUp } from "../testing/play.ts";

/** A mission whose first wave has just fallen. */
async function betweenWaves(seed, mission = { upgrades: true }) {
  const sim = await setUp({
    seed,
    duration: 600,
    mission,
    tanks: [
      { team: "blue", position: [0, 0], player: {} },
      { team: "red", position: [0, 60], health: 1 },
      { team: "red", position: [90, 0], health: 1000, wave: 2 },
    ],
  });
  sim.state.units.health[0] = 50;
  command(sim, { aim: { x: 0, z: 60 }, fire: true });
  while (sim.state.mission.wave === 1) sim.step();
  return sim;
}

const statusOf = (sim) => captureFrame(sim).mission;

/** How the player's tank does in twelve seconds of shooting, and then four of driving. */
function measure(sim, upgrade) {
  command(sim, { aim: { x: 90, z: 0 }, fire: true, upgrade });
  const events = [];
  for (let tick = 0; tick < 960; tick++) {
    if (tick === 720) command(sim, { throttle: -1 });
    sim.step();
    events.push(...sim.state.events.map((event) => ({ ...event, tick })));
  }
  const [before, last] = events.filter(({ kind }) => kind === "launch").slice(-2);
  return {
    health: healthOf(sim, 0),
    reload: last.tick - before.tick,
    damage: events.findLast(({ kind }) => kind === "damage").amount,
    shellSpeed: Math.hypot(...Object.values(last.shot.velocity)),
    speed: speedOf(sim.state.units, 0),
  };
}

test.each([
  ["armour", { health: 1.5 }],
  ["repair", { health: 2 }],
  ["loader", { reload: 0.85 }],
  ["charges", { damage: 1.2 }],
  ["propellant", { shellSpeed: 1.15 }],
  ["engine", { speed: 1.15 }],
])("%s does what it says, and nothing else", async (upgrade, factors) => {
  let seed = 1;
  while (!statusOf(await betweenWaves(seed)).offer.includes(upgrade)) seed++;
  const plain = measure(await betweenWaves(seed), undefined);
  const sim = await betweenWaves(seed);
  for (const [name, value] of Object.entries(measure(sim, upgrade)))
    expect(value / plain[name], name).toBeCloseTo(factors[name] ?? 1, 1);
  expect(statusOf(sim)).toMatchObject({ offer: [], upgrades: [upgrade] });
});

test("three are offered, and no other can be taken", async () => {
  const sim = await betweenWaves(1);
  const { offer } = statusOf(sim);
  expect(new Set(offer).size).toBe(3);
  command(sim, { upgrade: UPGRADE_NAMES.find((name) => !offer.includes(name)) });
  sim.step();
  expect(statusOf(sim)).toMatchObject({ offer, upgrades: [] });
});

test("a mission offers none unless it says so", async () => {
  expect(statusOf(await betweenWaves(1, {})).offer).toEqual([]);
});
