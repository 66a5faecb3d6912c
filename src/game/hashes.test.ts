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
      "lane": "2c9e32b7d45e05ba",
      "learner": "a5759c955bc4f907",
      "patrols": "382a7e029fd83928",
      "ridge": "b9376781d7d7dc24",
    }
  `);
});

test("missions played by the bot give their pinned hashes", async () => {
  const hashes = {};
  for (const name of ["2-ambush", "6-missiles", "8-duel"])
    hashes[name] = (await playMission(load(`missions/${name}`), bot(1))).hash;
  expect(hashes).toMatchInlineSnapshot(`
    {
      "2-ambush": "fd048a2db4384fec",
      "6-missiles": "1532f3ecce60347f",
      "8-duel": "4361fd07402ac913",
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
      "10-drones": "7ce9b446000e80b9",
      "11-casemates": "47fac6f0fbee3201",
      "12-crosswind": "8f4cc5bc56c9c87a",
      "13-umbrella": "a51f1eba6dc9a546",
      "14-fog": "b09021ff81330c47",
      "15-sentries": "01b14400b5c8ca37",
      "16-student": "b319b357e5714730",
      "9-breach": "1823d65254a01cbe",
      "endless": "eef84c50bd8273de",
    }
  `);
});
