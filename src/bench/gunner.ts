// `npm run bench:gunner`: the cost of one `update` of the published gunner.
import { createGunner, type PredictorName, type UnitState } from "../gunner/index.ts";
import { toTable } from "../io/table.ts";
import { median } from "../runner/statistics.ts";

const DT = 1 / 60;
/** Seconds: enough to fill a learner's history, and then the length of each timed round. */
const WARM_UP = 210;
const ROUND = 20;
const ROUNDS = 7;
const PREDICTORS: PredictorName[] = ["linear", "turn", "auto"];
const TARGET_COUNTS = [1, 10, 50];

/** Figures of eight round the gun, each at its own pace. */
function targetsAt(time: number, count: number): UnitState[] {
  return Array.from({ length: count }, (_, id) => {
    const phase = (0.5 + id / 200) * time;
    const x = 45 * Math.sin(id) + 12 * Math.sin(phase);
    return { id, position: { x, y: 1, z: 45 * Math.cos(id) + 6 * Math.sin(2 * phase) }, radius: 0.9 };
  });
}

/** Gives a function that runs a gunner on for some seconds, and gives the mean microseconds of an update. */
function prepare(predictor: PredictorName, count: number): (seconds: number) => number {
  const gunner = createGunner({ speed: 40, solver: "exact", reload: 0.7, turnRate: 120, predictor });
  const position = { x: 0, y: 2, z: 0 };
  let frame = 0;
  return (seconds) => {
    const frames = Array.from({ length: seconds / DT }, () => ({ position, targets: targetsAt(frame++ * DT, count) }));
    const start = performance.now();
    for (const input of frames) gunner.update(DT, input);
    return (1000 * (performance.now() - start)) / frames.length;
  };
}

const runs = PREDICTORS.map((predictor) => TARGET_COUNTS.map((count) => prepare(predictor, count)));
for (const run of runs.flat()) run(WARM_UP);
const rounds = Array.from({ length: ROUNDS }, () => runs.map((row) => row.map((run) => run(ROUND))));
const rows = PREDICTORS.map((predictor, row) => [
  `\`${predictor}\``,
  ...TARGET_COUNTS.map((_, column) => median(rounds.map((round) => round[row][column])).toFixed(1)),
]);
console.log(toTable(["µs, by the number of targets", ...TARGET_COUNTS.map(String)], rows));
