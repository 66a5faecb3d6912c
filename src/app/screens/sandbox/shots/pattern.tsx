import "../../../inspector/shots.css";
import type { JSX } from "preact";
import { vec3 } from "../../../../math/vec3.ts";
import { TICKS_PER_SECOND } from "../../../../protocol/rules.ts";
import { isHit, type ShotRecord } from "../../../../protocol/shot-record.ts";
import { shotReportOf } from "../../../../runner/shots.ts";
import { Scatter, type ScatterPoint } from "../../../../ui/scatter.tsx";
import type { SandboxState } from "../state.ts";

/** Ahead is here along the line of fire. */
function fromTheGun(record: ShotRecord): ScatterPoint {
  const { plan, impact, fall, actual } = record;
  const [target, bearing] = [
    actual[actual.length - 1],
    Math.atan2(plan.point.x - plan.start.x, plan.point.z - plan.start.z),
  ];
  // The fall is measured when the shell ended, so the target is moved on to then.
  const before = actual[actual.length - 2];
  const steps =
    (record.endTick - record.tick) / ((plan.time * TICKS_PER_SECOND) / (actual.length - 1) || 1) - (actual.length - 1);
  const [x, z] = (["x", "z"] as const).map(
    (axis) => impact.point[axis] - target[axis] - (target[axis] - before[axis]) * steps,
  );
  const turn = Math.atan2(x, z) - bearing;
  const metres = Math.hypot(fall.x, fall.z);
  return { ahead: metres * Math.cos(turn), right: metres * Math.sin(turn), hit: isHit(record) };
}

/** Where shells ended round their target, in the two frames that tell a fault of lead from one of range. */
export function Pattern({ state: { shots, scenario } }: { state: SandboxState }): JSX.Element {
  const sides = scenario.tanks[shots.at(-1)?.impact.target ?? -1]?.size;
  const size = sides && vec3(...sides);
  return (
    <div class="row pattern">
      <Scatter name="By the target's course" points={shots.map(shotReportOf)} size={size} />
      <Scatter name="By the line of fire" points={shots.map(fromTheGun)} size={size} upward="long" />
    </div>
  );
}
