// A refactor must leave these alone. After a change of behaviour that is meant, `npx vitest run hashes -u` rewrites them.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readScenario } from "../scenario/read.ts";
import { play } from "../sim/testing/play.ts";
import { endlessScenario } from "./endless/endless.ts";
import { bot, playMission } from "./testing/bot/bot.ts";
import { studied } from "./testing/campaign.ts";

const load = (name) => readScenario(readFileSync(`assets/${name}.json`), name);

test("presets give their pinned hashes", async () => {
  const hashes = {};
  for (const name of ["patrols", "crosswind", "homing", "lane", "learner", "ridge"])
    hashes[name] = (await play({ ...load(`scenarios/${name}`), duration: 30 })).hash;
  expect(hashes).toMatchInlineSnapshot(`
    {
      "crosswind": "b6eb13a679f33f66",
      "homing": "526ebfe6f4e18add",
      "lane": "062470c0da70b455",
      "learner": "6c9d710bb209cafc",
      "patrols": "0dfe4912c7aa8345",
      "ridge": "3869873458306a7e",
    }
  `);
});

test("missions played by the bot give their pinned hashes", async () => {
  const hashes = {};
  for (const name of ["2-ambush", "6-missiles", "8-duel"])
    hashes[name] = (await playMission(load(`missions/${name}`), bot(1))).hash;
  expect(hashes).toMatchInlineSnapshot(`
    {
      "2-ambush": "3aad657ea50ee4ba",
      "6-missiles": "45bcc08ec014c22a",
      "8-duel": "985a0183460858be",
    }
  `);
});

test("point defence and anti-air give their pinned hashes", async () => {
  const hashes = {};
  for (const name of ["point-defence", "anti-air"])
    hashes[name] = (await play({ ...load(`scenarios/${name}`), duration: 30 })).hash;
  expect(hashes).toMatchInlineSnapshot(`
    {
      "anti-air": "cf60e98770615094",
      "point-defence": "34c310bea65f67f5",
    }
  `);
});

test("the first minute of each second-act mission, and of an endless field, gives its pinned hash", async () => {
  const names = ["9-breach", "10-drones", "11-casemates", "12-crosswind", "13-umbrella", "14-fog", "15-sentries"];
  const missions = {
    ...Object.fromEntries(names.map((name) => [name, load(`missions/${name}`)])),
    "16-student": await studied(load("missions/16-student"), bot(2)),
    endless: endlessScenario(1),
  };
  const hashes = {};
  for (const [name, mission] of Object.entries(missions))
    hashes[name] = (await playMission({ ...mission, duration: 60 }, bot(1))).hash;
  expect(hashes).toMatchInlineSnapshot(`
    {
      "10-drones": "a0a1861cbe794647",
      "11-casemates": "f837b472db1ffc5d",
      "12-crosswind": "21b8a57f5d8b1c3b",
      "13-umbrella": "8e2d9923a5e95b8f",
      "14-fog": "2c9a5784b94db50d",
      "15-sentries": "7185127089a5ea08",
      "16-student": "3c978f578fd9eb5b",
      "9-breach": "6a591ce8440c6a2e",
      "endless": "c28aa6be50174fbe",
    }
  `);
});
