#!/usr/bin/env node
import { Command, CommanderError, Option } from "commander";
import { version } from "../../package.json";
import { MOVER_NAMES } from "../bench/range/movers.ts";
import { PREDICTOR_NAMES } from "../gunnery/predictors/registry.ts";
import { InputError } from "../scenario/error.ts";
import { listOption, wholeNumber } from "./arguments.ts";
import { presetNames } from "./files.ts";
import { range } from "./range.ts";
import { run } from "./run.ts";
import { serve } from "./serve.ts";

const program = new Command("deflection")
  .description("A 3D artillery game about hitting what moves.")
  .version(version)
  .exitOverride();

program
  .command("serve")
  .description("serve the game on this computer (the default)")
  .option("--port <n>", "the port; 0 takes any free one", wholeNumber(0, 65_535), 4173)
  .action(serve);

program
  .command("run")
  .description("run a scenario with no browser")
  .argument("<file-or-preset>", `a scenario file, or one of: ${presetNames().join(", ")}`)
  .option("--seed <n>", "replace the scenario's seed", wholeNumber())
  .option("--json", "print one JSON object")
  .action(run);

program
  .command("range")
  .description("measure each predictor's hit rate against each mover")
  .addOption(listOption("movers", MOVER_NAMES))
  .addOption(listOption("predictors", PREDICTOR_NAMES))
  .option("--seeds <n>", "trials of each pair", wholeNumber(1, 1000), 5)
  .option("--duration <seconds>", "of firing in each trial", wholeNumber(1, 86_400), 360)
  .option("--json", "print one JSON object")
  .addOption(new Option("--csv", "print CSV").conflicts("json"))
  .action(range);

// A closed pipe, as after `| head`, is no failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? 0 : 1));

const words = process.argv.slice(2);
// Not commander's default command, which would take a misspelt one for an argument of its own.
if (words.length === 0 || words[0].startsWith("--port")) words.unshift("serve");

try {
  await program.parseAsync(words, { from: "user" });
} catch (error) {
  if (error instanceof CommanderError) {
    // It has printed its own message.
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  } else {
    console.error(error instanceof Error ? error.message : String(error));
    process.exitCode = error instanceof InputError ? 2 : 1;
  }
}
