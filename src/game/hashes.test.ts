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
      "homing": "37bf818d9314dadb",
      "lane": "c802858652358d08",
      "learner": "6c9d710bb209cafc",
      "patrols": "5937f52a005a89c1",
      "ridge": "d0fe28c1dfab1a6b",
    }
  `);
});

test("missions played by the bot give their pinned hashes", async () => {
  const hashes = {};
  for (const name of ["2-ambush", "6-missiles", "8-duel"])
    hashes[name] = (await playMission(load(`missions/${name}`), bot(1))).hash;
  expect(hashes).toMatchInlineSnapshot(`
    {
      "2-ambush": "35902ae475e889f0",
      "6-missiles": "abc8304d516cbfff",
      "8-duel": "586c38a82f59fc61",
    }
  `);
});

test("point defence and anti-air give their pinned hashes", async () => {
  const hashes = {};
  for (const name of ["point-defence", "anti-air"])
    hashes[name] = (await play({ ...load(`scenarios/${name}`), duration: 30 })).hash;
  expect(hashes).toMatchInlineSnapshot(`
    {
      "anti-air": "b652bbca2bf7f5c9",
      "point-defence": "3c89709c15c2f20d",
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
      "10-drones": "54b44036eec9c375",
      "11-casemates": "f837b472db1ffc5d",
      "12-crosswind": "75ed81c28be6050b",
      "13-umbrella": "38d74792ce85f8d7",
      "14-fog": "2c9a5784b94db50d",
      "15-sentries": "7185127089a5ea08",
      "16-student": "3473af3645d27e5e",
      "9-breach": "517a34201af502b2",
      "endless": "e86e0eaa9256765d",
    }
  `);
});
