import "./compare.css";
import type { JSX } from "preact";
import { Segments } from "../../../ui/segments.tsx";
import { RANGE_LENGTHS, RangeJob } from "../../bench/range-job.ts";
import { RangeTable } from "../../bench/range-table.tsx";
import type { SandboxState } from "../state.ts";
import { GunnersTrial } from "./gunners-trial.tsx";
import { SweepTrial } from "./sweep-trial.tsx";
import { TRIAL_KINDS } from "./trials.ts";

export function startRange(state: SandboxState, length: keyof typeof RANGE_LENGTHS): void {
  const { trials } = state;
  trials.cancel();
  trials.range = new RangeJob(RANGE_LENGTHS[length], state.ownPredictor);
}

function RangeTrial({ state }: { state: SandboxState }): JSX.Element {
  return (
    <>
      <p class="quiet">
        Your predictor, as custom, and the built-in ones against each mover of the firing range. Figures are direct hits
        in percent, with 95% intervals. A full run takes a few minutes.
      </p>
      <div class="row buttons">
        <button type="button" class="primary" onClick={() => startRange(state, "quick")}>
          Quick run
        </button>
        <button type="button" onClick={() => startRange(state, "full")}>
          Full run
        </button>
      </div>
      {state.trials.range && <RangeTable job={state.trials.range} />}
    </>
  );
}

export function ComparePanel({ state }: { state: SandboxState }): JSX.Element {
  const { trials } = state;
  const Trial = { gunners: GunnersTrial, sweep: SweepTrial, range: RangeTrial }[trials.kind];
  return (
    <>
      <Segments
        label="Trial"
        values={TRIAL_KINDS}
        value={trials.kind}
        onChange={(kind) => Object.assign(trials, { kind })}
      />
      {(state.viewer.gunner >= 0 || trials.kind === "range") && <Trial state={state} />}
    </>
  );
}
