import { distance, type Vec3 } from "../../math/vec3.ts";
import type { Skyline } from "../../terrain/skyline.ts";
import { ShellRow } from "../state/shells.ts";
import { MOTION_STRIDE, type Units } from "../state/units.ts";
import type { SimContext } from "./context.ts";
import { CLOSE, type Strike, strikeOnScenery, strikeOnUnit, unitReach } from "./hit-detection.ts";

// A shell remembers how much open air it has round it, and looks at nothing until that may be used up.

/** Metres within which it looks for the nearest unit. */
const LOOK = 20;

/** As `firstStrike`, for the shell whose row starts `at`. It must be asked on every tick, or told to `forgetOpenAir`. */
export function strikeFromRow(context: SimContext, at: number, previous: Vec3, position: Vec3): Strike | undefined {
  const { units, shells } = context.state;
  const { rows } = shells;
  const step = distance(previous, position);
  const low = Math.min(previous.y, position.y) - CLOSE;
  const reach = unitReach(units, step) + step;
  rows[at + ShellRow.reach] -= step;
  rows[at + ShellRow.room] -= step + units.longestMove;
  const isOverScenery =
    (rows[at + ShellRow.reach] > CLOSE && low > rows[at + ShellRow.floor]) ||
    lookDown(rows, at, context.physics.scenery.skyline, previous, position);
  const onScenery = isOverScenery ? undefined : strikeOnScenery(context, previous, position);
  if (low > units.top || rows[at + ShellRow.room] > reach) return onScenery;
  lookRound(rows, at, units);
  if (rows[at + ShellRow.room] > reach) return onScenery;
  return strikeOnUnit(context, previous, position, rows[at + ShellRow.shooter], onScenery);
}

export function forgetOpenAir(rows: Float32Array, at: number): void {
  rows[at + ShellRow.reach] = rows[at + ShellRow.room] = 0;
}

/** Notes the widest part of the skyline that the step stays above, and says whether there is one. */
function lookDown(rows: Float32Array, at: number, skyline: Skyline, previous: Vec3, position: Vec3): boolean {
  const low = Math.min(previous.y, position.y) - CLOSE;
  rows[at + ShellRow.reach] = 0;
  for (let level = 0; level < skyline.reaches.length; level++) {
    const top = skyline.topNear(level, position.x, position.z);
    if (!(low > top)) break;
    rows[at + ShellRow.floor] = top;
    rows[at + ShellRow.reach] = skyline.reaches[level];
  }
  return rows[at + ShellRow.reach] > distance(previous, position) + CLOSE;
}

function lookRound(rows: Float32Array, at: number, { grid, gridDrift, now }: Units): void {
  let least = LOOK * LOOK;
  for (let index = grid.search(rows[at], rows[at + 2], LOOK + gridDrift) - 1; index >= 0; index--) {
    const row = grid.found[index] * MOTION_STRIDE;
    const x = now[row] - rows[at];
    const y = now[row + 1] - rows[at + 1];
    const z = now[row + 2] - rows[at + 2];
    least = Math.min(least, x * x + y * y + z * z);
  }
  rows[at + ShellRow.room] = Math.sqrt(least);
}
