// `npm run bench:forecasts -- --seconds 2.5 --radius 3 FOLDER…`: how well each predictor foresees recorded motion.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { toTable } from "../../io/table.ts";
import { RECORDING_FILE } from "../../recording/is-recording.ts";
import { readRecording } from "../../recording/read.ts";
import { PREDICTOR_NAMES } from "../../tracking/predictors/registry.ts";
import { byTenths, FEWEST_IN_A_TENTH, hitFraction } from "./calibration.ts";
import { judgeForecasts } from "./score.ts";

const { values, positionals } = parseArgs({
  options: { seconds: { type: "string" }, radius: { type: "string" } },
  allowPositionals: true,
});
const task = { seconds: Number(values.seconds), radius: Number(values.radius) };
if (!(task.seconds > 0 && task.radius > 0 && positionals.length > 0)) {
  console.error("Usage: npm run bench:forecasts -- --seconds AHEAD --radius METRES FOLDER_OR_FILE…");
  process.exit(1);
}

const filesIn = (path: string): string[] =>
  statSync(path).isDirectory()
    ? readdirSync(path)
        .filter((name) => RECORDING_FILE.test(name))
        .map((name) => join(path, name))
    : [path];
const segments = positionals
  .flatMap(filesIn)
  .flatMap((file) => readRecording(readFileSync(file), file).movers)
  .flatMap((mover) => mover.segments);

const percent = (fraction: number): string => (100 * fraction).toFixed(1);
const rows = PREDICTOR_NAMES.map((predictor) => {
  const judged = segments.flatMap((segment) => judgeForecasts(segment, predictor, task));
  const tenths = byTenths(judged).map(({ shots, stated, real }) =>
    shots < FEWEST_IN_A_TENTH ? "" : (100 * (real - stated)).toFixed(0),
  );
  return [predictor, String(judged.length), percent(hitFraction(judged)), ...tenths];
});
console.log(
  `${segments.length} tracks. Forecasts for ${task.seconds} s ahead that were within ${task.radius} m, and the real rate`,
);
console.log(
  `less the stated hit chance, in points, for each tenth of its range that has ${FEWEST_IN_A_TENTH} forecasts:\n`,
);
console.log(
  toTable(["predictor", "forecasts", "%", ...Array.from({ length: 10 }, (_, tenth) => `${10 * tenth}–`)], rows),
);
