import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { solverNames } from "../../../ballistics/solvers.ts";
import { TICK } from "../../../protocol/rules.ts";
import type { Outcome } from "../../../runner/comparison.ts";
import { percent } from "../../../runner/range/format.ts";
import { differences } from "../../../scenario/write.ts";
import { type ArmedGunnerSettings, armedGunnerSettings } from "../../../sim/weapons/registry.ts";
import { CUSTOM, PREDICTOR_NAMES, type PredictorChoice } from "../../../tracking/predictors/registry.ts";
import { Plot, SERIES_COLOURS } from "../../../ui/plot.tsx";
import { radiusFor, Scatter } from "../../../ui/scatter.tsx";
import { Segments } from "../../../ui/segments.tsx";
import { JobProgress } from "../../jobs/job-progress.tsx";
import type { SandboxState } from "../state.ts";
import { Comparison, type Entrant } from "./jobs.ts";
import { NumberField } from "./number-field.tsx";
import { rateOf, shotRows } from "./rows.ts";
import { FIELDS } from "./trials.ts";

/** The plotted rate is over this many of the latest shots, so that it shows learning. */
const WINDOW = 15;
const PLOT_POINTS = 60;

const followed = ({ scenario, viewer }: SandboxState) => scenario.tanks[viewer.gunner].gunner as ArmedGunnerSettings;

function fieldOf(state: SandboxState): Entrant[] {
  const gunner = followed(state);
  const { field, pinned } = state.trials;
  if (field === "pinned") return pinned;
  const predictors: PredictorChoice[] = [...PREDICTOR_NAMES, CUSTOM];
  return field === "solvers"
    ? solverNames().map((solver) => ({ name: solver, gunner: { ...gunner, solver } }))
    : predictors.map((predictor) => ({ name: predictor, gunner: { ...gunner, predictor } }));
}

/** A pinned gunner is named by a letter and by how it differs from the default one. */
function pin(state: SandboxState): void {
  const { pinned } = state.trials;
  const gunner = followed(state);
  const traits = JSON.stringify(differences(gunner, armedGunnerSettings.parse({})))
    .replace(/"(predictor|solver|bugs)":|["{}]/g, "")
    .replaceAll(":", " ")
    .replaceAll(",", ", ");
  pinned.push({ name: `${String.fromCharCode(65 + pinned.length)}: ${traits || "default"}`, gunner });
}

export function startComparison(state: SandboxState): void {
  const { trials, scenario, viewer, host } = state;
  const isDriven = state.driven !== undefined;
  if (isDriven && viewer.playback) viewer.playback.paused = true;
  const seconds = isDriven ? Math.max(1, Math.floor(viewer.tick * TICK)) : trials.seconds;
  const entrants = fieldOf(state).filter(({ name }) => !trials.excused.has(name));
  trials.cancel();
  const ground = { scenario, tank: viewer.gunner, seconds, own: state.ownPredictor };
  trials.comparison = new Comparison(ground, entrants, isDriven ? host.sim.tape() : undefined);
}

function recentRate(outcomes: Outcome[], until: number): number | null {
  const recent = outcomes.filter(({ time }) => time <= until).slice(-WINDOW);
  return recent.length > 0 ? 100 * rateOf(recent).rate : null;
}

function Results({ job: { entrants, outcomes, ground } }: { job: Comparison }): JSX.Element {
  const times = Array.from({ length: PLOT_POINTS + 1 }, (_, index) => (ground.seconds * index) / PLOT_POINTS);
  const series = entrants.map(({ name }, index) => ({
    name,
    values: times.map((time) => recentRate(outcomes[index] ?? [], time)),
  }));
  const radius = radiusFor(outcomes.flatMap((shots) => shots ?? []));
  return (
    <>
      <Plot
        name="Hit rate over time"
        xLabel="Seconds"
        yLabel={`Hits of the last ${WINDOW}, %`}
        x={times}
        series={series}
        yMost={102}
      />
      <div class="scatters">
        {entrants.map(({ name }, index) => {
          const points = outcomes[index];
          if (!points) return null;
          const { rate, rateLow, rateHigh, hits, shots } = rateOf(points);
          return (
            <div key={name} data-entrant={name} data-rate={rate} style={{ "--series": SERIES_COLOURS[index] }}>
              <Scatter name={name} points={points} radius={radius} />
              <p title={`95% interval: ${percent(rateLow)}–${percent(rateHigh)}%`}>
                <b>{percent(rate)}%</b> {hits} of {shots}
              </p>
            </div>
          );
        })}
      </div>
    </>
  );
}

export function GunnersTrial({ state }: { state: SandboxState }): JSX.Element {
  const { trials } = state;
  const { comparison: job, excused, pinned } = trials;
  const field = fieldOf(state);
  const arrived = job?.outcomes.filter(Boolean).length;
  const results = useMemo(() => job && arrived !== 0 && <Results job={job} />, [job, arrived]);
  const rows = () =>
    job?.entrants.flatMap(({ name }, index) => shotRows(job.ground.scenario, name, job.outcomes[index] ?? [])) ?? [];
  return (
    <>
      <p class="quiet">
        Each takes this gunner's place, against one recording of{" "}
        {state.driven === undefined ? "the targets' motion" : "your drive so far"}.
      </p>
      <div class="row entrants">
        <Segments
          label="Entrants"
          values={FIELDS}
          value={trials.field}
          onChange={(chosen) => Object.assign(trials, { field: chosen })}
        />
        {trials.field === "pinned" && (
          <>
            <button type="button" disabled={pinned.length >= SERIES_COLOURS.length} onClick={() => pin(state)}>
              Pin the gunner as it is
            </button>
            <button type="button" disabled={pinned.length === 0} onClick={() => pinned.splice(0)}>
              Clear
            </button>
          </>
        )}
      </div>
      <div class="row entrants">
        {field.length === 0 && (
          <span class="quiet">Pin this gunner, change any of its settings, and pin it again.</span>
        )}
        {field.map(({ name }) => (
          <label key={name}>
            <input
              type="checkbox"
              checked={!excused.has(name)}
              onInput={() => excused.delete(name) || excused.add(name)}
            />{" "}
            {name}
          </label>
        ))}
      </div>
      <div class="row buttons">
        <button
          type="button"
          class="primary"
          disabled={field.every(({ name }) => excused.has(name))}
          onClick={() => startComparison(state)}
        >
          Run the comparison
        </button>
        {state.driven === undefined && (
          <NumberField
            label="Seconds"
            value={trials.seconds}
            least={1}
            most={3600}
            onChange={(seconds) => Object.assign(trials, { seconds })}
          />
        )}
      </div>
      <JobProgress job={job} file="comparison.csv" rows={rows} />
      {results}
    </>
  );
}
