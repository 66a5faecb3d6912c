import type { JSX } from "preact";
import { anglesOf } from "../../ballistics/index.ts";
import { distance, length, subtract, type Vec3, vec3 } from "../../math/vec3.ts";
import { TICK } from "../../protocol/rules.ts";
import { BY_HAND, CAUSES, isHit, mainCause, type Offset, type ShotRecord } from "../../protocol/shot-record.ts";
import { CopyButton } from "../../ui/copy-button.tsx";
import { Figures } from "../../ui/figures.tsx";
import { Meter } from "../../ui/meter.tsx";
import { libraryCall } from "./library-call.ts";
import { verdictOn } from "./verdict.ts";

const STRUCK = {
  tank: "another tank",
  ground: "the ground",
  obstacle: "an obstacle",
  shell: "another shell",
  air: "nothing, and burst",
  nothing: "nothing",
};

/** Metres of climb or fall within which a target counts as level. */
const LEVEL = 0.5;

const figure = (value: number): string => value.toFixed(1).replace("-0.0", "0.0").replace("-", "−");
const size = ({ right, high }: Offset): number => Math.hypot(right, high);

function direction({ right, high }: Offset): string {
  if (size({ right, high }) < 0.05) return "";
  return Math.abs(right) > Math.abs(high) ? (right > 0 ? "right" : "left") : high > 0 ? "high" : "low";
}

/** `recordedAt` is the time in seconds of a shot at a recording, whose scene starts later than the recording does. */
type Props = { record: ShotRecord; recordedAt?: number; onClose(): void };

/** What the gunner saw, predicted and solved for one shot, against what happened. */
export function Inspector({ record, recordedAt, onClose }: Props): JSX.Element {
  const { impact, seen, plan, call, split } = record;
  const cause = isHit(record) ? undefined : mainCause(record);
  const largest = Math.max(3, ...CAUSES.map((part) => size(split[part])));
  const [expected, reached] = [record.predicted, record.actual].map((path) => path[path.length - 1]);
  const barrel = subtract(vec3(), plan.velocity, call.inheritedVelocity);
  const { yaw, elevation } = anglesOf(plan);
  // Heights would only be clutter for a target that keeps to one.
  const climbs = [expected, reached].some(({ y }) => Math.abs(y - seen.position.y) > LEVEL);
  const place = ({ x, y, z }: Vec3): string => `x ${figure(x)}, ${climbs ? `y ${figure(y)}, ` : ""}z ${figure(z)}`;
  const code = libraryCall(record);
  const isByHand = record.predictor === BY_HAND;
  const firedAt =
    recordedAt === undefined ? `${figure(record.tick * TICK)} s` : `${figure(recordedAt)} s of the recording`;
  return (
    <section aria-label="Inspector">
      <p class={cause ? "status holding" : "status"}>
        {impact.miss ? `Missed by ${figure(impact.miss.distance)} m` : "Hit"}, fired at {firedAt}
      </p>
      {cause && <p>{verdictOn(record)}</p>}
      <h3 title="Metres that each moved the shell from the hull's centre, looking along the shell's path">
        Off centre, by cause
      </h3>
      {CAUSES.map((part) => (
        <div key={part} class={part === cause ? "score split chosen" : "score split"}>
          <span>{isByHand && part === "prediction" ? "aim" : part}</span>
          <Meter fraction={size(split[part]) / largest} colour={part === cause ? undefined : "var(--quiet)"} />
          <span>
            {figure(size(split[part]))} m {direction(split[part])}
          </span>
        </div>
      ))}
      <h3>{isByHand ? "At the shot" : "Saw"}</h3>
      <Figures
        of={{
          [seen.age > 0 ? `Target, ${seen.age.toFixed(2)} s earlier` : "Target"]: place(seen.position),
          Velocity: `${place(seen.velocity)} m/s`,
        }}
      />
      <h3>{isByHand ? "Aimed" : "Predicted and solved"}</h3>
      <Figures
        of={{
          [`${isByHand ? "Point" : `By ${record.predictor}`}, after ${plan.time.toFixed(2)} s`]: place(expected),
          [isByHand ? "Shell" : `By ${call.solver}`]: `${figure(length(barrel))} m/s`,
          "Bearing, elevation": `${figure(yaw)}°, ${figure(elevation)}°`,
        }}
      />
      <h3>Happened</h3>
      <Figures
        of={{
          "Target by then": place(reached),
          [isByHand ? "From the point aimed at" : "From the prediction"]: `${figure(distance(expected, reached))} m`,
          "Shell struck": `${cause ? STRUCK[impact.struck] : "the target"}, after ${impact.flightTime.toFixed(2)} s`,
        }}
      />
      <div class="row buttons">
        <button type="button" onClick={onClose}>
          Back
        </button>
        <CopyButton name="Copy the library call" text={code} />
      </div>
      <details>
        <summary>The call</summary>
        <pre>{code}</pre>
      </details>
    </section>
  );
}
