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
      "crosswind": "e8ceda5c97a5ffe0",
      "homing": "526ebfe6f4e18add",
      "lane": "0525eb381c8b9347",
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
      "2-ambush": "2c00ea5b66328c4b",
      "6-missiles": "45bcc08ec014c22a",
      "8-duel": "49884bdb5e0b65bf",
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
      "13-umbrella": "2b3ffcedfa16f594",
      "14-fog": "2c9a5784b94db50d",
      "15-sentries": "7185127089a5ea08",
      "16-student": "2cae304f45aeb08e",
      "9-breach": "6a591ce8440c6a2e",
      "endless": "d7426e64a9dabf84",
    }
  `);
});
