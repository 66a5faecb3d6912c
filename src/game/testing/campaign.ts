import { readdirSync, readFileSync } from "node:fs";
import { ReplayFrames } from "../../replay/replay-frames.ts";
import { readScenario } from "../../scenario/read.ts";
import { figuresOf, medalsFor } from "../campaign/medals.ts";
import { debriefFor } from "../debrief/naming.ts";
import { bot, playMission } from "./bot/bot.ts";
import { deploy } from "./bot/sentries.ts";

/** The missions by their ids, in the order in which they are played. */
export const MISSIONS = Object.fromEntries(
  readdirSync("assets/missions")
    .sort((a, b) => Number.parseInt(a, 10) - Number.parseInt(b, 10))
    .map((file) => [file.replace(/^\d+-|\.json$/g, ""), readScenario(readFileSync(`assets/missions/${file}`), file)]),
);

/** The bot's seeds. The missions were tuned on others. */
export const SEEDS = [101, 102, 103, 104, 105];

/** Runs of missions, and the least that the bot's wins in each are to last. */
export const PARTS = {
  firstAct: { ids: Object.keys(MISSIONS).slice(0, 8), minutes: 9 },
  earlySecondAct: { ids: Object.keys(MISSIONS).slice(8, 12), minutes: 8 },
  lateSecondAct: { ids: Object.keys(MISSIONS).slice(12, 16), minutes: 8 },
  bonus: { ids: Object.keys(MISSIONS).slice(16), minutes: 5 },
};

/** Ways to ignore what a mission teaches. Each `costs` the bot dear in `time`, which includes losing, or in `damage`. */
export const FLAWS = [
  { id: "breach", text: "It never fires at cover", ignores: "cover", costs: "time" },
  { id: "drones", text: "It uses the cannon against drones", ignores: "flak", costs: "time" },
  { id: "casemates", text: "It drives through the arcs", ignores: "arcs", costs: "damage" },
  { id: "crosswind", text: "It does not aim upwind", ignores: "wind", costs: "time" },
  { id: "umbrella", text: "It fires lone shells from its usual range", ignores: "point defence", costs: "time" },
  { id: "fog", text: "It hunts by its own sight", ignores: "spotters", costs: "time" },
  { id: "sentries", text: "Every sentry is LINEAR", predictor: "linear", costs: "time" },
  { id: "sentries", text: "Every sentry is LEARNED", predictor: "learned", costs: "time" },
  { id: "student", text: "It steers to a steady beat, as it did in the duel", ignores: "habit", costs: "damage" },
  { id: "aces", text: "It leads aces from its usual range", ignores: "aces", costs: "time" },
  { id: "yards", text: "It leads aces as if there were no walls", ignores: "aces", costs: "time" },
];

/** A bot is clearly worse if it takes this many times as long, or as much damage. */
export const WORSE = { time: 1.25, damage: 1.5 };

const total = (runs, figure) => runs.reduce((sum, run) => sum + run[figure], 0);
export const winsOf = (runs) => runs.filter(({ outcome }) => outcome === "won");

export function summarise(runs) {
  const wins = winsOf(runs);
  return {
    wins: wins.length,
    time: total(wins, "time") / wins.length,
    accuracy: total(runs, "hits") / total(runs, "shots"),
    damage: total(runs, "damageTaken") / runs.length,
  };
}

/** The names of the medals that none of these attempts earns. As in the game, they gather over several wins. */
export function missingMedals(mission, runs) {
  const earned = winsOf(runs).flatMap((win) => medalsFor(mission, figuresOf(win)).filter((medal) => medal.earned));
  return medalsFor(mission, undefined)
    .map(({ name }) => name)
    .filter((name) => !earned.some((medal) => medal.name === name));
}

/** The mission as an enemy that has watched the same player fight the duel would meet it. */
export async function studied(mission, player) {
  const { past } = await playMission(MISSIONS.duel, player);
  const tanks = mission.tanks.map((tank) =>
    tank.player ? { ...tank, player: { ...tank.player, past: past.slice(-900) } } : tank,
  );
  return { ...mission, tanks };
}

/**
 * One attempt, from placing the sentries on. `flaw` is what the bot `ignores`, or the `predictor` that it gives every
 * sentry. A flawed attempt is recorded, for `flawNamedIn`.
 */
export async function attempt(mission, seed, flaw?: { ignores?; predictor? }) {
  const placed = await deploy(mission, seed, flaw?.predictor);
  const ready = mission.mission.studiesPlayer ? await studied(placed, bot(-seed, flaw?.ignores)) : placed;
  return playMission(ready, bot(seed, flaw?.ignores), flaw !== undefined);
}

/** The flaw that the debrief finds in an attempt. */
export const flawNamedIn = ({ replay }) => debriefFor(new ReplayFrames(replay)).flaw;
