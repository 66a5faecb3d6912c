import { type Command, InvalidArgumentError, Option } from "commander";
import { ANGLE_UNITS, DATE_ORDERS, DECIMAL_MARKS, LENGTH_UNITS, TIME_UNITS, UP_AXES } from "../../recording/options.ts";
import { DEFAULT_SETUP, LIMITS, readSpeeds, SOLVERS } from "../../runner/evaluate/settings.ts";
import { PREDICTOR_NAMES } from "../../tracking/predictors/registry.ts";

function numberIn([least, most]: readonly number[], what = "It"): (text: string) => number {
  return (text) => {
    const value = text.trim() === "" ? Number.NaN : Number(text);
    if (value >= least && value <= most) return value;
    throw new InvalidArgumentError(`${what} must be a number from ${least} to ${most}.`);
  };
}

const listed = (text: string): string[] =>
  text
    .split(",")
    .map((word) => word.trim())
    .filter(Boolean);

function readSize(text: string): number[] {
  const parts = text
    .trim()
    .split(/\s*[,x×]\s*|\s+/)
    .map(numberIn(LIMITS.size, "Each"));
  if (parts.length === 1) return [parts[0], parts[0], parts[0]];
  if (parts.length === 3) return parts;
  throw new InvalidArgumentError(
    "It must be a width, a height and a length, as in 0.5,1.8,0.5, or one number for a cube.",
  );
}

function addSpeeds(text: string, earlier: number[] = []): number[] {
  try {
    return readSpeeds([...earlier, text].join());
  } catch (error) {
    throw new InvalidArgumentError((error as Error).message);
  }
}

/** 40, 40% and 0.4 are the same. */
function readHitRate(text: string): number {
  const isFraction = Number(text) > 0 && Number(text) < 1;
  return (
    numberIn(LIMITS.hitRate, "As a percentage, it")(isFraction ? String(100 * Number(text)) : text.replace(/%$/, "")) /
    100
  );
}

function readPredictors(text: string, earlier: string[] = []): string[] {
  const names = listed(text).flatMap((name) => (/[./\\]/.test(name) ? name : name.split(/\s+/)));
  if (names.length === 0) throw new InvalidArgumentError("It must name a predictor.");
  return [...new Set([...earlier, ...names])];
}

const UNITS = [...Object.keys(LENGTH_UNITS), ...Object.keys(ANGLE_UNITS)];

function readUnit(text: string): string | number {
  if (UNITS.includes(text)) return text;
  if (Number(text) > 0 && Number(text) < Infinity) return Number(text);
  throw new InvalidArgumentError(`It must be one of ${UNITS.join(", ")}, or the metres in one unit.`);
}

export function addEvaluateOptions(command: Command): Command {
  const { size, distance, reload, solver, gravity } = DEFAULT_SETUP;
  return command
    .optionsGroup("The target and the gun:")
    .addOption(
      new Option("--size <w,h,l>", "the target's width, height and length, in metres")
        .argParser(readSize)
        .default(size, `${size}, a tank`),
    )
    .option("--distance <metres>", "from the gun to the target, at each shot", numberIn(LIMITS.distance), distance)
    .option(
      "--speeds <a,b>",
      "of the shell, in m/s, or from:to:step; nominal unless --solver is exact (default: five that suit the distance)",
      addSpeeds,
    )
    .option(
      "--predictors <a,b>",
      `your own modules' files, or some of: ${PREDICTOR_NAMES.join(", ")} (default: all of those)`,
      readPredictors,
    )
    .option("--predictor <file>", "your own module, beside the others; repeat it to compare several", readPredictors)
    .option("--hit-rate <percent>", "find the speed that hits this often", readHitRate)
    .option("--reload <seconds>", "between shots", numberIn(LIMITS.reload), reload)
    .addOption(
      new Option(
        "--solver <name>",
        "compensated adds lift, so the shell leaves faster than its speed; exact keeps to it",
      )
        .choices(SOLVERS)
        .default(solver),
    )
    .option("--gravity <m/s²>", "on the shell", numberIn(LIMITS.gravity), gravity)
    .optionsGroup("Reading a file, if it does not say:")
    .option("--columns <roles>", "in order, as t,_,x,y, or by name or number, as t=stamp,id=2")
    .addOption(new Option("--time-unit <unit>", "of the time column").choices(Object.keys(TIME_UNITS)))
    .addOption(
      new Option("--fps <n>", "the time column counts frames, at this many a second")
        .argParser(numberIn([0.001, 1e9]))
        .conflicts("timeUnit"),
    )
    .option("--unit <unit>", `of the positions: ${UNITS.join(", ")}, or the metres in one`, readUnit)
    .addOption(new Option("--up <axis>", "the axis that points up").choices(UP_AXES))
    .addOption(new Option("--dates <order>", "whether the day or the month comes first").choices(DATE_ORDERS))
    .addOption(
      new Option("--decimal <mark>", "what marks decimals, where 1,234 could be either").choices(DECIMAL_MARKS),
    )
    .option(
      "--max-gap <seconds>",
      "between samples, beyond which the motion is unknown (default: 2, or four usual steps)",
      numberIn([0.001, 1e9]),
    )
    .option("--flat", "ignore heights, as when a GPS's drift")
    .optionsGroup("Output:")
    .option("--check", "only say what was understood of the files")
    .option("--json", "print one JSON object")
    .addOption(new Option("--csv", "print CSV").conflicts(["json", "check"]));
}
