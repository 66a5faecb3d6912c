// A refactor must leave these alone. After a change of behaviour that is meant, `npx vitest run hashes -u` rewrites them.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { play } from "../sim/testing/play.ts";
import { readScenario } from "./read.ts";
import { bot, playMission } from "./testing/bot.ts";

const load = (name) => readScenario(readFileSync(`assets/${name}.json`), name);

test("presets give their pinned hashes", async () => {
  const hashes = {};
  for (const name of ["patrols", "crosswind", "homing", "lane", "learner", "ridge"])
    hashes[name] = (await play({ ...load(`scenarios/${name}`), duration: 30 })).hash;
  expect(hashes).toMatchInlineSnapshot(`
    {
      "crosswind": "e3ea24f28319d544",
      "homing": "793d156d9e5a1a6a",
      "lane": "165faf7b67805827",
      "learner": "3d9e0f0563fa69d6",
      "patrols": "a210e9e3bb3ea398",
      "ridge": "8f5e632ef948a508",
    }
  `);
});

test("missions played by the bot give their pinned hashes", async () => {
  const hashes = {};
  for (const name of ["2-ambush", "6-missiles", "8-duel"])
    hashes[name] = (await playMission(load(`missions/${name}`), bot(1))).hash;
  expect(hashes).toMatchInlineSnapshot(`
    {
      "2-ambush": "2a7233d24b9d97ca",
      "6-missiles": "83ec6b3727f6724c",
      "8-duel": "72e3edc096e375ca",
    }
  `);
});
