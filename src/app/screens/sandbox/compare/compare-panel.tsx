import "./compare.css";
import type { JSX } from "preact";
import type { ModuleKind } from "../../../../runner/custom/fault.ts";
import { Segments } from "../../../../ui/segments.tsx";
import { StartButton } from "../../../jobs/job-progress.tsx";
import { RANGE_LENGTHS, RangeJob } from "../../../range/range-job.ts";
import { RangeTable } from "../../../range/range-table.tsx";
import { TRIAL_KINDS } from "../../../storage/work-format.ts";
import type { SandboxState } from "../state.ts";
import { GunnersTrial } from "./gunners-trial.tsx";
import { SweepTrial } from "./sweep-trial.tsx";

const RANGE_TRIALS: Record<ModuleKind, string> = {
  predictor: "Your predictor, as custom, and the built-in ones against each mover of the firing range.",
  driver: "Your driver, as custom, against each built-in predictor on the firing range.",
};

/** Tries whichever of the user's modules is open under Code. */
export function startRange({ trials, work, codeKind }: SandboxState, length: keyof typeof RANGE_LENGTHS): void {
  trials.cancel();
  trials.range = new RangeJob(trials.ranges, RANGE_LENGTHS[length], { [codeKind]: work.modules[codeKind] });
}

function RangeTrial({ state }: { state: SandboxState }): JSX.Element {
  const { trials, work, codeKind } = state;
  const carryOn = (range: RangeJob): void => {
    trials.cancel();
    trials.range = range;
  };
  return (
    <>
      <p class="quiet">
        {RANGE_TRIALS[codeKind]} Figures are direct hits in percent. A quick run has one seed. A full run has five,
        takes a few minutes, and gives 95% intervals.
      </p>
      <div class="row buttons">
        <StartButton job={trials.range} isPrimary onStart={() => startRange(state, "quick")}>
          Quick run
        </StartButton>
        <StartButton job={trials.range} onStart={() => startRange(state, "full")}>
          Full run
        </StartButton>
      </div>
      {trials.ranges.shown && (
        <RangeTable log={trials.ranges} job={trials.range} own={work.modules} onStart={carryOn} />
      )}
    </>
  );
}

export function ComparePanel({ state }: { state: SandboxState }): JSX.Element {
  const { trials, scenario, viewer } = state;
  const { kind } = trials.settings;
  const Trial = { gunners: GunnersTrial, sweep: SweepTrial, range: RangeTrial }[kind];
  return (
    <>
      <Segments label="Trial" values={TRIAL_KINDS} value={kind} onChange={(chosen) => trials.set({ kind: chosen })} />
      {(scenario.tanks[viewer.gunner]?.gunner || kind === "range") && <Trial state={state} />}
    </>
  );
}
