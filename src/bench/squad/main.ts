// `npm run bench:squad`: the published squad beside a hand-written turret, in a tower defence.
import { execFileSync } from "node:child_process";
import { program } from "commander";
import { toTable } from "../../io/table.ts";
import { type ContestKind, runContest, type Score, type Showing } from "./contest.ts";

const KINDS = ["path", "linear", "auto"];

type Options = { fields: string; kinds: string; seconds: number; alone?: boolean };
const { fields, kinds, seconds, alone } = program
  .option("--fields <list>", "sizes, as multiples of 200 towers and 2,500 creeps", "1,10")
  .option("--kinds <list>", "path, or the predictors to try with none", KINDS.join())
  .option("--seconds <n>", "of play that are timed", Number, 40)
  .option("--alone", "measure one field and kind in this process, and print its rows as JSON")
  .parse()
  .opts<Options>();

function bytesHeld(): number {
  globalThis.gc?.();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

function measure(size: number, kind: string): string[][] {
  const { hand, squad, medianRatio, bytes } = runContest(size, kind as ContestKind, seconds, { bytes: bytesHeld });
  const scored = ({ shots, hits }: Score): string =>
    `${((100 * hits) / shots).toFixed(1)}% of ${shots.toLocaleString("en")}`;
  const cells = ({ guns, mortars, frameMs }: Showing): string[] => [scored(guns), scored(mortars), frameMs.toFixed(2)];
  const ratios = [squad.frameMs / hand.frameMs, medianRatio].map((ratio) => ratio.toFixed(2));
  return [
    [`${size}×, by hand`, ...cells(hand), "", "", ""],
    [`${size}×, squad, ${kind}`, ...cells(squad), ...ratios, (bytes / 1e6).toFixed(0)],
  ];
}

if (alone) console.log(JSON.stringify(measure(Number(fields), kinds)));
else {
  // A process for each, as in a game, where the engine has seen only one kind of creep.
  const rows = fields.split(",").flatMap((size) =>
    kinds.split(",").flatMap((kind) => {
      const flags = ["--alone", "--fields", size, "--kinds", kind, "--seconds", String(seconds)];
      return JSON.parse(
        execFileSync(process.execPath, [...process.execArgv, "--expose-gc", process.argv[1], ...flags]).toString(),
      );
    }),
  );
  console.log(toTable(["Field", "Guns hit", "Mortars hit", "ms a frame", "Ratio", "Median ratio", "MB"], rows));
}
