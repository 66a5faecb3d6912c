// `npm run bench:squad`: the published squad beside a hand-written turret, in a tower defence.
import { execFileSync } from "node:child_process";
import { program } from "commander";
import type { PredictorName } from "../../gunner/index.ts";
import { toTable } from "../../io/table.ts";
import { median } from "../../runner/statistics.ts";
import { Contestant, type Score } from "./contest.ts";
import { byHand, bySquad } from "./defences.ts";

/** Frames before the timing starts, and in each turn. */
const WARM_UP = 1200;
const TURN = 60;
const ROADS = 4;
const KINDS = ["path", "linear", "auto"];

type Options = { fields: string; kinds: string; seconds: number; alone?: boolean };
const { fields, kinds, seconds, alone } = program
  .option("--fields <list>", "sizes, as multiples of 200 towers and 2,500 creeps", "1,10")
  .option("--kinds <list>", "path, or the predictors to try with none", KINDS.join())
  .option("--seconds <n>", "of play that are timed", Number, 40)
  .option("--alone", "measure one field and kind in this process, and print its rows as JSON")
  .parse()
  .opts<Options>();

function megabytes(): number {
  globalThis.gc?.();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return (heapUsed + arrayBuffers) / 1e6;
}

function measure(size: number, kind: string): string[][] {
  const hand = new Contestant(ROADS * size, kind === "path", byHand);
  hand.play(WARM_UP, false);
  const before = megabytes();
  const predictor = (kind === "path" ? "linear" : kind) as PredictorName;
  const squad = new Contestant(ROADS * size, kind === "path", (field) => bySquad(field, predictor));
  squad.play(WARM_UP, false);
  const turns = Array.from({ length: seconds }, () => [hand.play(TURN), squad.play(TURN)]);
  const memory = megabytes() - before;
  const meanOf = (side: number): number => turns.reduce((sum, turn) => sum + turn[side], 0) / seconds;
  const scored = ({ shots, hits }: Score): string =>
    `${((100 * hits) / shots).toFixed(1)}% of ${shots.toLocaleString("en")}`;
  const cells = ({ guns, mortars }: Contestant, side: number): string[] => [
    scored(guns),
    scored(mortars),
    meanOf(side).toFixed(2),
  ];
  const ratios = [meanOf(1) / meanOf(0), median(turns.map(([byHandMs, bySquadMs]) => bySquadMs / byHandMs))];
  return [
    [`${size}×, by hand`, ...cells(hand, 0), "", "", ""],
    [`${size}×, squad, ${kind}`, ...cells(squad, 1), ...ratios.map((ratio) => ratio.toFixed(2)), memory.toFixed(0)],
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
