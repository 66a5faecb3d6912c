import { expect, test } from "vitest";
import { simulate } from "../../../../runner/run.ts";
import { warningsOf } from "../../../../runner/warnings.ts";
import { changed } from "../../../../scenario/change.ts";
import { compileHavokInNode } from "../../../../sim/physics/havok-node.ts";
import { PRESETS } from "../../../presets.ts";
import { removing } from "../editing/edits.ts";
import {
  addingEnemy,
  addingPlayer,
  BLANK_MISSION,
  ENEMIES,
  endingMission,
  removingWave,
  settingGoal,
  settingHint,
  wavesOf,
  whyUnplayable,
} from "./edits.ts";

const havok = await compileHavokInNode();
const withEnemy = (scene, kind, wave, x = 60) => changed(scene, addingEnemy(scene, kind, wave, { x, z: 10 }));

async function idleOutcome(scenario) {
  let state = null;
  await simulate(scenario, { havok }, (sim) => {
    state = sim.state;
  });
  return state.mission.outcome;
}

test.each([...PRESETS.keys()])("a player makes %s a mission that can be played", (name) => {
  const preset = PRESETS.get(name);
  const mission = changed(preset, addingPlayer(preset, { x: -30, z: -30 }));
  expect([mission.mission.goal, whyUnplayable(mission)]).toEqual(["destroy", undefined]);
  expect(changed(mission, endingMission(mission)).tanks.length).toBe(preset.tanks.length);
});

test.each(Object.keys(ENEMIES))("a lone %s beats a player who does nothing", async (kind) => {
  const empty = changed(BLANK_MISSION, ...removingWave(BLANK_MISSION, 1));
  expect(whyUnplayable(empty)).toContain("no enemy");
  const mission = withEnemy(empty, kind, 1);
  expect([warningsOf(mission), await idleOutcome(mission)]).toEqual([[], kind === "carrier" ? "escaped" : "wrecked"]);
});

test("a drone brings the player a flak gun", () => {
  expect(withEnemy(BLANK_MISSION, "drone", 1).tanks[0].player.weapons).toContain("flak");
});

test("an escort gets a convoy, once, which arrives if nothing stops it", async () => {
  let mission = changed(BLANK_MISSION, ...removingWave(BLANK_MISSION, 1));
  for (const goal of ["escort", "survive", "escort"]) mission = changed(mission, ...settingGoal(mission, goal));
  expect([mission.tanks.length, warningsOf(mission), await idleOutcome(mission)]).toEqual([2, [], "won"]);
});

test("a wave takes its enemies and its hint with it, and later waves move up", () => {
  let mission = withEnemy(withEnemy(BLANK_MISSION, "turret", 2), "mortar", 3, 80);
  mission = changed(mission, settingHint(mission, 3, "Keep moving"));
  expect([wavesOf(mission), mission.mission.hints]).toEqual([
    [[1], [2], [3]],
    ["", "", "Keep moving"],
  ]);
  mission = changed(mission, ...removingWave(mission, 2));
  expect([wavesOf(mission), mission.mission.hints, mission.tanks[2].gunner.weapon]).toEqual([
    [[1], [2]],
    ["", "Keep moving"],
    "mortar",
  ]);
});

test("a mission's player cannot be deleted by accident", () => {
  expect(() => removing(BLANK_MISSION, { kind: "tank", index: 0 })).toThrow("A mission needs its player");
});
