import type { UnpoweredSolverName } from "../../ballistics/options.ts";
import type { Vec3 } from "../../math/vec3.ts";
import type { ShotRecord, SolverCall } from "../../protocol/shot-record.ts";

const OWN_OPTIONS: Record<UnpoweredSolverName, (keyof SolverCall)[]> = {
  compensated: ["speed"],
  exact: ["speed", "arc"],
  apex: ["speed", "maxApex"],
  timed: ["time"],
  drag: ["speed", "drag", "wind", "arc"],
};
const SHARED_OPTIONS: (keyof SolverCall)[] = [
  "origin",
  "gravity",
  "inheritedVelocity",
  "barrelLength",
  "integratorStep",
];

/** Six decimals keep the answer within a millimetre. */
function literal(value: number | string | Vec3): string {
  if (typeof value === "object") return `{ x: ${literal(value.x)}, y: ${literal(value.y)}, z: ${literal(value.z)} }`;
  return typeof value === "number" ? String(Number(value.toFixed(6))) : `"${value}"`;
}

/** A program that makes the same solve with the library alone. A forecast that curves is given as points along it. */
export function libraryCall({ call, plan, predicted, steadyVelocity }: ShotRecord): string {
  const options = [...SHARED_OPTIONS, ...OWN_OPTIONS[call.solver]].map((name) => `${name}: ${literal(call[name])},`);
  const solve = steadyVelocity ? `solve${call.solver[0].toUpperCase()}${call.solver.slice(1)}` : "solvePath";
  const last = predicted.length - 1;
  const path = [
    `// The forecast, at equal times up to the intercept.`,
    `const points = [\n${predicted.map((point) => `  ${literal(point)},\n`).join("")}];`,
    `const flight = ${literal(plan.time)};`,
    `const path = (time = 0) => {`,
    `  const at = (time / flight) * ${last};`,
    `  const index = Math.min(Math.floor(at), ${last - 1});`,
    `  const [a, b, fraction] = [points[index], points[index + 1], at - index];`,
    `  return { x: a.x + (b.x - a.x) * fraction, y: a.y + (b.y - a.y) * fraction, z: a.z + (b.z - a.z) * fraction };`,
    `};\n`,
  ];
  const aim = steadyVelocity
    ? [`target: {\n    position: ${literal(predicted[0])},\n    velocity: ${literal(steadyVelocity)},\n  },`]
    : [`solver: "${call.solver}",`, "path,", "timeHint: flight,"];
  return [
    `import { ${solve} } from "deflection";\n`,
    ...(steadyVelocity ? [] : path),
    `const shot = ${solve}({`,
    ...[...aim, ...options].map((line) => `  ${line}`),
    "});",
    `// shot.velocity is ${literal(plan.velocity)}`,
  ].join("\n");
}
