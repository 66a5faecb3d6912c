import "./compare.css";
import type { JSX } from "preact";
import type { ModuleKind, Modules } from "../../../../runner/custom/fault.ts";
import { Segments } from "../../../../ui/segments.tsx";
import type { RangeStart } from "../../../range/range-job.ts";
import { RangeButtons, RangeTable } from "../../../range/range-table.tsx";
import { EXPERIMENT_KINDS } from "../../../storage/work-format.ts";
import type { SandboxState } from "../state.ts";
import { ComparisonForm } from "./comparison-form.tsx";
import { SweepForm } from "./sweep-form.tsx";

const RANGE_INTRODUCTIONS: Record<ModuleKind, string> = {
  predictor: "Your predictor, as custom, and the built-in ones against each mover of the firing range.",
  driver: "Your driver, as custom, against each built-in predictor on the firing range.",
};

function RangeForm({ state }: { state: SandboxState }): JSX.Element {
  const { experiments, work, codeKind } = state;
  const log = experiments.ranges;
  const start = (start: RangeStart, own: Modules): void => experiments.startRange(start, own);
  return (
    <>
      <p class="quiet">
        {RANGE_INTRODUCTIONS[codeKind]} Figures are direct hits in percent. A quick run has one seed. A full run has
        five, takes a few minutes, and gives 95% intervals.
      </p>
      <div class="row buttons">
        <RangeButtons log={log} own={{ [codeKind]: work.modules[codeKind] }} onStart={start} />
      </div>
      {log.shown && <RangeTable log={log} own={work.modules} onStart={start} />}
    </>
  );
}

export function ComparePanel({ state }: { state: SandboxState }): JSX.Element {
  const { experiments, scenario, viewer } = state;
  const { kind } = experiments.settings;
  const Form = { gunners: ComparisonForm, sweep: SweepForm, range: RangeForm }[kind];
  return (
    <>
      <Segments
        label="Trial"
        values={EXPERIMENT_KINDS}
        value={kind}
        onChange={(chosen) => experiments.set({ kind: chosen })}
      />
      {(scenario.tanks[viewer.gunner]?.gunner || kind === "range") && <Form state={state} />}
    </>
  );
}
