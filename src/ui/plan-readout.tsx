import type { JSX } from "preact";
import { apexOf } from "../ballistics/index.ts";
import { HOLD_REASONS } from "../gunner/hold.ts";
import { isRoutine, type Plan } from "../protocol/plan.ts";
import { Figures } from "./figures.tsx";
import { Meter } from "./meter.tsx";

/** A gunner's plan in figures, or why it holds fire. */
export function PlanReadout({ plan }: { plan: Plan | undefined }): JSX.Element {
  if (!plan) return <p class="status holding">Wrecked, or not yet on the field</p>;
  const { hold, shot, candidates } = plan;
  const holding = !isRoutine(hold);
  const figures = {
    "Nominal speed": plan.solver === "timed" ? "free" : `${plan.nominalSpeed.toFixed(1)} m/s`,
    "True muzzle speed": shot && `${plan.muzzleSpeed.toFixed(1)} m/s`,
    "Flight time": shot && `${shot.time.toFixed(2)} s`,
    "Hit chance": plan.hitChance === null ? null : `${Math.round(100 * plan.hitChance)}%`,
    "Apex above muzzle": shot && `${(apexOf(shot).point.y - shot.start.y).toFixed(1)} m`,
    ...(plan.solver === "apex" && { "Shell's gravity": shot && `${shot.gravity.toFixed(2)} m/s²` }),
  };
  return (
    <>
      <p class={holding ? "status holding" : "status"}>
        {holding && "Holds fire: "}
        {hold ? HOLD_REASONS[hold] : "Firing"}
      </p>
      <Meter fraction={plan.loaded} />
      <Figures of={figures} />
      {candidates.length > 0 && <h3>Virtual shots that hit</h3>}
      {candidates.map(({ predictor, score, chosen }) => (
        <div key={predictor} class={chosen ? "score chosen" : "score"}>
          <span>{predictor}</span>
          <Meter fraction={score ?? 0} colour={chosen ? undefined : "var(--quiet)"} />
          <span>{score === null ? "–" : `${Math.round(100 * score)}%`}</span>
        </div>
      ))}
    </>
  );
}
