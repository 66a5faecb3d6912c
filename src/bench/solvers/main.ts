import { cpus } from "node:os";
import { Bench } from "tinybench";
import {
  createSolution,
  engines,
  solveApex,
  solveCompensated,
  solveDrag,
  solveExact,
  solveRocket,
  solveTimed,
} from "../../ballistics/index.ts";
import { vec3 } from "../../math/vec3.ts";
import { median } from "../../runner/statistics.ts";
import { type BaselineShot, closedForm, newton } from "./baselines.ts";
import { earliestByStepping, type Forces, hits, isRight } from "./judge.ts";
import { taskSets } from "./tasks.ts";

const TASKS = 3000;
const ROUNDS = 7;
const DRAG = 0.002;
const WIND = vec3(6, 0, -3);
const DAMPING = 0.1;
const THRUST = 30;

const sets = Object.entries(taskSets(TASKS)).map(([name, tasks]) => ({
  name,
  // Written out, so that every task has one shape, as a game's own options would.
  tasks: tasks.map(({ origin, target, speed, gravity }) => ({
    origin,
    target,
    speed,
    gravity,
    drag: 0,
    wind: WIND,
    maxApex: 5,
    time: 3,
    thrust: 0,
  })),
  earliest: tasks.map(earliestByStepping),
}));
const [ordinary] = sets;
type FullTask = (typeof ordinary.tasks)[number];
type Contender = {
  name: string;
  solve: (task: FullTask) => BaselineShot;
  /** The ordinary tasks with more options, in place of the plain ones. */
  tasks?: FullTask[];
  /** "vacuum" is judged on every set. Forces are judged on the ordinary one, whose targets are all within reach. */
  judge?: "vacuum" | Forces;
};

/** Rebuilt key by key, so that every task has one shape. */
function ordinaryWith(options: object): FullTask[] {
  return ordinary.tasks.map((task) => Object.fromEntries(Object.entries({ ...task, ...options })) as FullTask);
}

const reused = createSolution();
const contenders: Contender[] = [
  { name: "Unguarded Newton", solve: newton, judge: "vacuum" },
  { name: "Closed-form quartic", solve: closedForm, judge: "vacuum" },
  { name: "`solveExact`", solve: (task) => solveExact(task), judge: "vacuum" },
  { name: "`solveExact`, reused result", solve: (task) => solveExact(task, reused), judge: "vacuum" },
  {
    name: "`solveDrag`",
    solve: (task) => solveDrag(task),
    tasks: ordinary.tasks.map((task) => ({ ...task, drag: DRAG })),
    judge: { drag: DRAG, wind: WIND },
  },
  { name: "`solveCompensated`", solve: (task) => solveCompensated(task) },
  { name: "`solveApex`", solve: (task) => solveApex(task) },
  { name: "`solveTimed`", solve: (task) => solveTimed(task) },
];

/** Timed last, so that the rows above are those of a program that uses none of these options. */
const withOptions: Contender[] = [
  {
    name: "`solveExact`, limits",
    solve: (task) => solveExact(task),
    tasks: ordinaryWith({ maxTime: 30, minHeight: -20 }),
    judge: {},
  },
  {
    name: "`solveExact`, tilted gravity",
    solve: (task) => solveExact(task),
    tasks: ordinaryWith({ gravity: vec3(1, -9.81, 0) }),
  },
  {
    name: "`solveExact`, damping",
    solve: (task) => solveExact(task),
    tasks: ordinaryWith({ linearDamping: DAMPING }),
    judge: { damping: DAMPING },
  },
  { name: "`solveExact`, cannon-es", solve: (task) => solveExact(task), tasks: ordinaryWith(engines.cannon()) },
  {
    name: "`solveDrag`, damping",
    solve: (task) => solveDrag(task),
    tasks: ordinaryWith({ drag: DRAG, linearDamping: DAMPING / 2 }),
    judge: { drag: DRAG, wind: WIND, damping: DAMPING / 2 },
  },
  {
    name: "`solveRocket`",
    solve: (task) => solveRocket(task),
    tasks: ordinaryWith({ thrust: THRUST }),
    judge: { thrust: THRUST },
  },
  {
    name: "`solveRocket`, drag",
    solve: (task) => solveRocket(task),
    tasks: ordinaryWith({ drag: DRAG, thrust: THRUST }),
    judge: { drag: DRAG, wind: WIND, thrust: THRUST },
  },
];

/** Results are kept here, so that no contender's is optimised away. */
const kept: BaselineShot[] = new Array(64);

/** Nanoseconds a call, for each contender in turn. */
function timeOneRound(group: Contender[]): number[] {
  const bench = new Bench({ time: 150, iterations: 8, warmupTime: 50, warmupIterations: 4, throws: true });
  for (const { name, solve, tasks = ordinary.tasks } of group) {
    bench.add(name, () => {
      for (let index = 0; index < TASKS; index++) kept[index & 63] = solve(tasks[index]);
    });
  }
  return bench
    .runSync()
    .map(({ result }) => (result.state === "completed" ? (result.latency.p50 * 1e6) / TASKS : Number.NaN));
}

function percentWrong({ solve, judge, tasks }: Contender, set: typeof ordinary): string {
  if (!judge || (judge !== "vacuum" && set !== ordinary)) return "–";
  const wrong = set.tasks.filter((task, index) => {
    const answer = solve(tasks?.[index] ?? task);
    return judge === "vacuum" ? !isRight(task, answer, set.earliest[index]) : !hits(task, answer, judge);
  });
  return `${((100 * wrong.length) / TASKS).toFixed(1)}%`;
}

/** A row for each contender. The first is Newton's method, against which the others are timed. */
function measure(group: Contender[]): string[][] {
  const rounds = Array.from({ length: ROUNDS }, () => timeOneRound(group));
  return group.map((contender, index) => [
    contender.name,
    median(rounds.map((round) => round[index])).toFixed(0),
    median(rounds.map((round) => round[index] / round[0])).toFixed(2),
    ...sets.map((set) => percentWrong(contender, set)),
  ]);
}

/** As in docs/ballistics.md: names to the left, figures to the right. */
function markdownTable(rows: string[][]): string {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  const rule = widths.map((width, column) => (column > 0 ? ":" : "-").padStart(width, "-"));
  const pad = (cell: string, column: number): string =>
    column > 0 ? cell.padStart(widths[column]) : cell.padEnd(widths[column]);
  return [rows[0], rule, ...rows.slice(1)].map((row) => `| ${row.map(pad).join(" | ")} |`).join("\n");
}

const heading = ["", "ns", "× Newton", `Wrong: ${ordinary.name}`, ...sets.slice(1).map(({ name }) => name)];
const rows = [...measure(contenders), ...measure([contenders[0], ...withOptions]).slice(1)];
console.log(`Time a call on the ordinary set, as the median of ${ROUNDS} interleaved rounds; ${TASKS} tasks a set.\n`);
console.log(markdownTable([heading, ...rows]));
console.log(`\n${cpus()[0]?.model}, Node ${process.version}`);
