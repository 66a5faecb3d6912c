#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { version } from "../../package.json";
import { addBench } from "./commands/bench.ts";
import { addEvaluate } from "./commands/evaluate.ts";
import { addRange } from "./commands/range.ts";
import { addReplay } from "./commands/replay.ts";
import { addRun } from "./commands/run.ts";
import { addServe } from "./commands/serve.ts";
import { addSweep } from "./commands/sweep.ts";

const program = new Command("deflection")
  .description("A 3D artillery game about hitting what moves.")
  .version(version)
  .exitOverride();

for (const add of [addServe, addRun, addReplay, addSweep, addEvaluate, addRange, addBench]) add(program);

const words = process.argv.slice(2);
// Not commander's default command, which would take a misspelt one for an argument of its own.
if (words.length === 0 || /^--(port|host|origin)/.test(words[0])) words.unshift("serve");

try {
  await program.parseAsync(words, { from: "user" });
} catch (error) {
  if (error instanceof CommanderError) {
    // It has printed its own message.
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  } else {
    // An error from another process has its fields, but has lost its class.
    const { name, message = String(error) } = Object(error);
    console.error(message);
    process.exitCode = name === "InputError" ? 2 : 1;
  }
}
