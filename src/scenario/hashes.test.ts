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
      "crosswind": "b6eb13a679f33f66",
      "homing": "37bf818d9314dadb",
      "lane": "c802858652358d08",
      "learner": "2a156e12e3f533a8",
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
      "2-ambush": "223b248641b7f52a",
      "6-missiles": "1dc6f1b8efc4fefa",
      "8-duel": "8a7b705e516051b1",
    }
  `);
});
