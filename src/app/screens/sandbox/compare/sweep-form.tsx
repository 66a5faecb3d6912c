import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { sweepRows } from "../../../../runner/sweep.ts";
import { InlineCheckbox } from "../../../../ui/checkbox.tsx";
import { Choice } from "../../../../ui/choice.tsx";
import { NumberField } from "../../../../ui/number-field.tsx";
import { RatePlot } from "../../../../ui/plot.tsx";
import { SaveCsv, StartButton } from "../../../jobs/job-progress.tsx";
import type { SweepData } from "../../../jobs/result-formats.ts";
import { ResultHeader } from "../../../jobs/result-header.tsx";
import { fileNameOf } from "../names.ts";
import type { SandboxState } from "../state.ts";
import { runSettingSweep, type SweepPlan, sweepInputs } from "./jobs.ts";
import { resolveSweep, sweepable } from "./sweep-plan.ts";
import { TerminalCommand } from "./terminal-command.tsx";

function Curve({ data: { label, values, results, hasWrecks } }: { data: SweepData }): JSX.Element {
  const rates = values.map((value) => results.find((result) => result.value === value));
  const line = (part: "rate" | "rateLow" | "rateHigh") => rates.map((rate) => (rate?.shots ? 100 * rate[part] : null));
  const series = [
    { name: "hit rate", values: line("rate") },
    { name: "lower 95% bound", values: line("rateLow"), colour: "#66748a" },
    { name: "upper 95% bound", values: line("rateHigh"), colour: "#66748a" },
  ];
  return (
    <>
      <RatePlot name="Hit rate by setting" xLabel={label} x={values} series={series} />
      {results.some(({ shots }) => shots === 0) && (
        <p class="quiet">Where a point is missing, the gunner held its fire.</p>
      )}
      {hasWrecks && <p class="quiet">Tanks were destroyed, which cuts the firing short. Invulnerable prevents that.</p>}
    </>
  );
}

export function SweepForm({ state }: { state: SandboxState }): JSX.Element {
  const { experiments, scenario, viewer, work } = state;
  const log = experiments.sweeps;
  const given = experiments.settings.sweep;
  const choices = useMemo(() => sweepable(scenario, viewer.gunner), [scenario, viewer.gunner]);
  const { setting, label, unit, from, to, seconds, values } = resolveSweep(scenario, choices, given);
  const { steps, invulnerable } = given;
  const plan: SweepPlan = {
    ...{ scenario, tank: viewer.gunner, own: work.modules, seconds, setting, values, invulnerable },
    label: unit ? `${label} (${unit})` : label,
  };
  const data = log.shown?.data;
  const setSpan = (change: { from: number } | { to: number }): void =>
    experiments.setSweep({ setting, from, to, ...change });

  function start(): void {
    experiments.cancel();
    runSettingSweep(log, plan);
  }

  return (
    <>
      <p class="quiet">The scene is run once for each value of one setting.</p>
      <Choice
        label="Setting"
        value={setting}
        options={choices.map((choice) => ({ value: choice.setting, name: choice.label }))}
        onChange={(chosen) => experiments.setSweep({ setting: chosen, from: undefined, to: undefined })}
      />
      <div class="row buttons" key={setting}>
        <NumberField label="From" value={from} onChange={(value) => setSpan({ from: value })} />
        <NumberField label="To" value={to} onChange={(value) => setSpan({ to: value })} />
        <NumberField
          label="Steps"
          value={steps}
          least={2}
          most={100}
          onChange={(value) => experiments.setSweep({ steps: Math.round(value) })}
        />
        <NumberField
          label="Seconds"
          value={seconds}
          least={1}
          most={86_400}
          onChange={(value) => experiments.setSweep({ seconds: Math.round(value) })}
        />
      </div>
      <div class="row buttons">
        <StartButton job={log.job} isPrimary onStart={start}>
          Run the sweep
        </StartButton>
        <InlineCheckbox
          label="Invulnerable"
          title="No shell changes the scene, so the firing goes on"
          checked={invulnerable}
          onChange={(invulnerable) => experiments.setSweep({ invulnerable })}
        />
      </div>
      <ResultHeader log={log} inputs={sweepInputs(plan)}>
        <SaveCsv file="sweep.csv" rows={data ? sweepRows(data.scene, data.setting, data.results) : []} />
      </ResultHeader>
      {data && data.results.length > 0 && <Curve data={data} />}
      <details>
        <summary>The same in a terminal</summary>
        <TerminalCommand plan={plan} source={state.work.presetForCommand ?? fileNameOf(scenario)} />
      </details>
    </>
  );
}
