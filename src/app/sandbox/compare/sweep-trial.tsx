import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { clamp } from "../../../math/scalar.ts";
import { type SettingPath, valueAt } from "../../../scenario/change.ts";
import type { Scenario } from "../../../scenario/schema.ts";
import { Choice, named } from "../../../ui/choice.tsx";
import { Plot } from "../../../ui/plot.tsx";
import { JobProgress } from "../../jobs/job-progress.tsx";
import { numbersUnder, SOLVER_SETTINGS, schemaAt, unitOf } from "../settings/outline.ts";
import type { SandboxState } from "../state.ts";
import { Sweep } from "./jobs.ts";
import { NumberField } from "./number-field.tsx";
import { CSV_VERSION, rateOf } from "./rows.ts";

/** Where a sweep ends for a setting that is now zero, if not at 2. */
const USUAL_ENDS: Record<string, number> = {
  drag: 0.01,
  minRange: 150,
  maxRange: 300,
  rangingError: 20,
  damping: 0.2,
  engineStep: 0.3,
  ammo: 20,
};

/** The numbers of the gunner, its target's driver and the air, by the names that the list shows. */
function sweepable(scenario: Scenario, gunner: number, target: number): Map<string, SettingPath> {
  const under = (prefix: string, path: SettingPath) =>
    numbersUnder(scenario, path).map((found) => [prefix + found.slice(path.length).join("."), found] as const);
  const read = SOLVER_SETTINGS[scenario.tanks[gunner].gunner?.solver ?? "compensated"];
  const ignored = Object.values(SOLVER_SETTINGS)
    .flat()
    .filter((name) => !read.includes(name));
  return new Map([
    ...under("", ["tanks", gunner, "gunner"]).filter(([name]) => !ignored.includes(name)),
    ...under("target's ", ["tanks", target, "driver"]),
    ...under("gravity", ["world", "gravity"]),
    ...under("drag", ["world", "drag"]),
  ]);
}

function usualSpan(scenario: Scenario, path: SettingPath): number[] {
  const now = Number(valueAt(scenario, path) ?? 0);
  const { minimum = 0, maximum = Infinity } = schemaAt(scenario, path);
  const span = now > 0 ? [now / 2, now * 3] : [0, USUAL_ENDS[String(path.at(-1))] ?? 2];
  return span.map((end) => clamp(Number(end.toPrecision(3)), minimum, maximum));
}

function Curve({ job: { setting, values, outcomes, ground } }: { job: Sweep }): JSX.Element {
  const unit = unitOf(schemaAt(ground.scenario, setting.path));
  const rates = values.map((_, index) => outcomes[index] && rateOf(outcomes[index]));
  const line = (part: "rate" | "rateLow" | "rateHigh") => rates.map((rate) => (rate?.shots ? 100 * rate[part] : null));
  const series = [
    { name: "hit rate", values: line("rate") },
    { name: "lower 95% bound", values: line("rateLow"), colour: "#66748a" },
    { name: "upper 95% bound", values: line("rateHigh"), colour: "#66748a" },
  ];
  return (
    <>
      <Plot
        name="Hit rate by setting"
        xLabel={unit ? `${setting.name}, ${unit}` : setting.name}
        yLabel="Hits, %"
        x={values}
        series={series}
        yMost={102}
        height={16}
        dots
      />
      {rates.some((rate) => rate?.shots === 0) && (
        <p class="quiet">Where a point is missing, the gunner held its fire.</p>
      )}
    </>
  );
}

export function SweepTrial({ state }: { state: SandboxState }): JSX.Element {
  const { trials, scenario, viewer, target } = state;
  const { sweep: job, swept, seconds } = trials;
  const settings = useMemo(() => sweepable(scenario, viewer.gunner, target), [scenario, viewer.gunner, target]);
  const name = settings.has(swept.name) ? swept.name : [...settings.keys()][0];
  const path = settings.get(name) as SettingPath;
  const usual = usualSpan(scenario, path);
  const { from = usual[0], to = usual[1], steps } = swept;
  const arrived = job?.outcomes.filter(Boolean).length;
  const curve = useMemo(() => job && !job.fault && <Curve job={job} />, [job, arrived, job?.fault]);

  function start(): void {
    const isWhole = schemaAt(scenario, path).type === "integer";
    const values = Array.from({ length: steps }, (_, step) => from + ((to - from) * step) / (steps - 1))
      .map((value) => (isWhole ? Math.round(value) : Number(value.toPrecision(10))))
      .sort((a, b) => a - b);
    trials.cancel();
    trials.sweep = new Sweep({ scenario, tank: viewer.gunner, seconds, own: state.ownPredictor }, { name, path }, [
      ...new Set(values),
    ]);
  }

  const rows = () =>
    job?.values.flatMap((value, index) => {
      const outcomes = job.outcomes[index];
      const { name: scene, seed } = job.ground.scenario;
      const row = { scene, seed, setting: job.setting.name, value };
      return outcomes ? [{ ...row, ...rateOf(outcomes), version: CSV_VERSION }] : [];
    }) ?? [];
  return (
    <>
      <p class="quiet">The scene is run once for each value of one setting.</p>
      <Choice
        label="Setting"
        value={name}
        options={named([...settings.keys()])}
        onChange={(chosen) => Object.assign(trials, { swept: { name: chosen, steps } })}
      />
      <div class="row buttons">
        <NumberField label="From" value={from} onChange={(value) => Object.assign(swept, { from: value })} />
        <NumberField label="To" value={to} onChange={(value) => Object.assign(swept, { to: value })} />
        <NumberField
          label="Steps"
          value={steps}
          least={2}
          most={100}
          onChange={(value) => Object.assign(swept, { steps: Math.round(value) })}
        />
        <NumberField
          label="Seconds"
          value={seconds}
          least={1}
          most={3600}
          onChange={(value) => Object.assign(trials, { seconds: value })}
        />
      </div>
      <button type="button" class="primary" onClick={start}>
        Run the sweep
      </button>
      <JobProgress job={job} file="sweep.csv" rows={rows} />
      {curve}
    </>
  );
}
