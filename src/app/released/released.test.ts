// The files beside this are what users of a release have stored. Never change one: add a file for each new version.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import * as library from "../../ballistics/index.ts";
import { findMission } from "../../game/campaign/campaign.ts";
import * as gunner from "../../gunner/index.ts";
import * as lean from "../../gunner/lean.ts";
import { loadPredictor } from "../../runner/custom/load.ts";
import * as sim from "../../runner/index.ts";
import { simulate } from "../../runner/run.ts";
import { readLink } from "../../scenario/link.ts";
import { readScenario } from "../../scenario/read.ts";
import { inForce } from "../../scenario/testing/in-force.ts";
import { compileHavokInNode } from "../../sim/physics/havok-node.ts";
import { SAVE } from "../storage/format.ts";
import { Store } from "../storage/store.ts";
import { memoryStorage } from "../storage/testing/memory-storage.ts";
import { WORK } from "../storage/work-format.ts";
import { Work } from "../work/work.ts";

const fixture = (name) => readFileSync(new URL(name, import.meta.url), "utf8");

test("a scenario and a link of version 1 open whole, but for the settings that their solver ignored", async () => {
  const written = { ...JSON.parse(fixture("scenario-1.json")), version: 2 };
  const { maxApex, time, ...obeyed } = written.tanks[1].gunner;
  expect([obeyed.solver, maxApex, time]).toEqual(["exact", 9, 2]);
  written.tanks[1].gunner = obeyed;
  expect(readScenario(fixture("scenario-1.json"), "fixture")).toMatchObject(written);
  expect(await readLink(fixture("link-1.txt"))).toMatchObject(written);
});

test.each(["scenario-1-limits.json", "scenario-1-places.json", "scenario-2.json"])("%s opens whole", (name) => {
  const text = fixture(name);
  expect(readScenario(text, "fixture")).toMatchObject({ ...JSON.parse(text), version: 2 });
});

test("what a scenario of version 1 leaves out still means the same", () => {
  for (const { written, means } of JSON.parse(fixture("defaults-1.json")))
    expect(inForce(readScenario(JSON.stringify(written), "fixture"))).toMatchObject({ ...means, version: 2 });
});

test("the gunners of a scenario of version 2 still use the same solvers", () => {
  const { tanks } = inForce(readScenario(fixture("scenario-2.json"), "fixture"));
  expect(tanks.flatMap(({ gunner }) => gunner?.solver ?? [])).toEqual(["drag", "compensated", "drag", "apex", "timed"]);
});

test("a predictor of API version 1 runs that scenario", async () => {
  const custom = await loadPredictor({ name: "fixture", text: fixture("predictor-1.js") });
  const report = await simulate(readScenario(fixture("scenario-1.json"), "fixture"), {
    havok: await compileHavokInNode(),
    custom,
  });
  expect(report.shots).toBeGreaterThan(2);
});

test("progress of version 1 opens whole, and its missions are still there", () => {
  const text = fixture("save-1.json");
  const store = new Store(SAVE, () => memoryStorage({ "deflection.save": text }));
  expect(store).toMatchObject({ save: { ...JSON.parse(text), version: SAVE.version }, notice: undefined });
  const missions = ["first-shots", "ambush", "ridge", "escort", "lane", "missiles", "battery", "duel"];
  expect(missions.map((id) => findMission(id)?.id)).toEqual(missions);
});

test("sandbox work of version 1 opens whole", () => {
  const work = new Work(new Store(WORK, () => memoryStorage({ "deflection.sandbox": fixture("sandbox-1.json") })));
  expect(work).toMatchObject({
    scenario: { name: "Open" },
    earlier: [expect.stringContaining('"Earlier"')],
    drafts: { predictor: { text: "// unfinished (" } },
  });
});

test("the library exports what it did, and nothing by accident", () => {
  expect(Object.keys(library).sort().join(" ")).toBe(
    "anglesOf apexOf createSolution diagnose engines greatestRange pathAlong positionAt sampleArc solveApex solveCompensated solveDrag solveExact solvePath solveRocket solveTimed solveTurning",
  );
});

test("the gunner's entry exports what it did, and nothing by accident", () => {
  expect(Object.keys(gunner).sort().join(" ")).toBe("HOLD_REASONS createGunner createSquad createTracker diagnose");
});

test("the lean entry exports what it did, and nothing by accident", () => {
  expect(Object.keys(lean).sort().join(" ")).toBe(
    "apex auto compensated createGunner createSquad direct drag exact fromModule learned linear rocket timed turn",
  );
});

test("the sim's entry exports what it did, and nothing by accident", () => {
  expect(Object.keys(sim).sort().join(" ")).toBe("createSim runScenario");
});
