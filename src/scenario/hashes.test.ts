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
