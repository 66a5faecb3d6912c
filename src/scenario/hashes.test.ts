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
      "crosswind": "b367bc372df5cc08",
      "homing": "09da8a262e6dacf7",
      "lane": "1ca14eff566cd7c1",
      "learner": "43b2768dcc63eee9",
      "patrols": "77cdfb4aff2dec8d",
      "ridge": "baa0e551a98c728b",
    }
  `);
});

test("missions played by the bot give their pinned hashes", async () => {
  const hashes = {};
  for (const name of ["2-ambush", "6-missiles", "8-duel"])
    hashes[name] = (await playMission(load(`missions/${name}`), bot(1))).hash;
  expect(hashes).toMatchInlineSnapshot(`
    {
      "2-ambush": "eefcc33eb6a69730",
      "6-missiles": "1e757f5b9fb2776f",
      "8-duel": "3002cb183df29c74",
    }
  `);
});
