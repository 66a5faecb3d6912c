import { cpus } from "node:os";
import { Bench } from "tinybench";
import {
  createSolution,
  solveApex,
  solveCompensated,
  solveDrag,
  solveExact,
  solveTimed,
} from "../../ballistics/index.ts";
import { vec3 } from "../../math/vec3.ts";
import { median } from "../../runner/statistics.ts";
import { type Answer, closedForm, newton } from "./baselines.ts";
import { earliestByStepping, hits, isRight } from "./judge.ts";
import { taskSets } from "./tasks.ts";

const TASKS = 3000;
const ROUNDS = 7;
const DRAG = 0.002;
const WIND = vec3(6, 0, -3);

const sets = Object.entries(taskSets(TASKS)).map(([name, tasks]) => ({
  name,
  // Written out, so that every task has one shape, as a game's own options would.
  tasks: tasks.map(({ origin, target, speed, gravity }) => ({
    origin,
    target,
    speed,
    gravity,
    drag: DRAG,
    wind: WIND,
    maxApex: 5,
    time: 3,
  })),
  earliest: tasks.map(earliestByStepping),
}));
const [ordinary] = sets;
type FullTask = (typeof ordinary.tasks)[number];
type Contender = { name: string; solve: (task: FullTask) => Answer; judge?: "vacuum" | "air" };

const reused = createSolution();
const contenders: Contender[] = [
  { name: "unguarded Newton", solve: newton, judge: "vacuum" },
  { name: "closed-form quartic", solve: closedForm, judge: "vacuum" },
  { name: "solveExact", solve: (task) => solveExact(task), judge: "vacuum" },
  { name: "solveExact, reused result", solve: (task) => solveExact(task, reused), judge: "vacuum" },
  { name: "solveDrag", solve: (task) => solveDrag(task), judge: "air" },
  { name: "solveCompensated", solve: (task) => solveCompensated(task) },
  { name: "solveApex", solve: (task) => solveApex(task) },
  { name: "solveTimed", solve: (task) => solveTimed(task) },
];

/** Results are kept here, so that no contender's is optimised away. */
const kept: Answer[] = new Array(64);

/** Nanoseconds a call, for each contender in turn. */
function timeOneRound(): number[] {
  const bench = new Bench({ time: 150, iterations: 8, warmupTime: 50, warmupIterations: 4, throws: true });
  for (const { name, solve } of contenders) {
    bench.add(name, () => {
      for (let index = 0; index < TASKS; index++) kept[index & 63] = solve(ordinary.tasks[index]);
    });
  }
  return bench
    .runSync()
    .map(({ result }) => (result.state === "completed" ? (result.latency.p50 * 1e6) / TASKS : Number.NaN));
}

function wrongShare({ solve, judge }: Contender, set: typeof ordinary): string {
  // Only the ordinary targets are all known to be within reach through air.
  if (!judge || (judge === "air" && set !== ordinary)) return "–";
  const wrong = set.tasks.filter((task, index) =>
    judge === "air" ? !hits(task, solve(task), DRAG, WIND) : !isRight(task, solve(task), set.earliest[index]),
  );
  return `${((100 * wrong.length) / TASKS).toFixed(1)}%`;
}

const rounds = Array.from({ length: ROUNDS }, timeOneRound);
const rows = contenders.map((contender, index) => [
  contender.name,
  {
    ns: Math.round(median(rounds.map((round) => round[index]))),
    "× Newton": Number(median(rounds.map((round) => round[index] / round[0])).toFixed(2)),
    ...Object.fromEntries(sets.map((set) => [`wrong: ${set.name}`, wrongShare(contender, set)])),
  },
]);
console.log(`Time a call on the ordinary set, as the median of ${ROUNDS} interleaved rounds; ${TASKS} tasks a set.`);
console.table(Object.fromEntries(rows));
console.log(`${cpus()[0]?.model}, Node ${process.version}`);
