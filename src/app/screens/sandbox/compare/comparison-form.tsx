import type { JSX } from "preact";
import { solverNames } from "../../../../ballistics/solvers/registry.ts";
import { tanksAsking } from "../../../../runner/custom/assign.ts";
import { shotRows } from "../../../../runner/shots.ts";
import { differences } from "../../../../scenario/write.ts";
import { withSolver } from "../../../../sim/gunnery/aiming.ts";
import { type ArmedGunnerSettings, armedGunnerSettings } from "../../../../sim/weapons/registry.ts";
import { CUSTOM, PREDICTOR_NAMES, type PredictorChoice } from "../../../../tracking/predictors/registry.ts";
import { InlineCheckbox, toggled } from "../../../../ui/checkbox.tsx";
import { Choice } from "../../../../ui/choice.tsx";
import { ConfirmButton } from "../../../../ui/confirm-button.tsx";
import { NumberField } from "../../../../ui/number-field.tsx";
import { SERIES_COLOURS } from "../../../../ui/plot.tsx";
import { Segments } from "../../../../ui/segments.tsx";
import { SaveCsv, StartButton } from "../../../jobs/job-progress.tsx";
import { ResultHeader } from "../../../jobs/result-header.tsx";
import { StorageNotice } from "../../../storage/storage-notice.tsx";
import { FIELDS } from "../../../storage/work-format.ts";
import type { SandboxState } from "../state.ts";
import { ComparisonResults } from "./comparison-results.tsx";
import { type ComparedGunner, type ComparisonPlan, comparisonInputs, runComparison } from "./jobs.ts";

const followed = ({ scenario, viewer }: SandboxState) => scenario.tanks[viewer.gunner].gunner as ArmedGunnerSettings;

function fieldOf(state: SandboxState): ComparedGunner[] {
  const gunner = followed(state);
  const { settings, pinned } = state.experiments;
  const { field } = settings;
  // An earlier release pinned the settings of every solver.
  if (field === "pinned")
    return pinned.map((each) => ({ ...each, gunner: withSolver(each.gunner, each.gunner.solver) }));
  const predictors: PredictorChoice[] = [...PREDICTOR_NAMES, CUSTOM];
  return field === "solvers"
    ? solverNames().map((solver) => {
        const entrant = withSolver(gunner, solver);
        return { name: entrant.arc === gunner.arc ? solver : `${solver}, low arc`, gunner: entrant };
      })
    : predictors.map((predictor) => ({ name: predictor, gunner: { ...gunner, predictor } }));
}

/** A pinned gunner is named by a letter and by how it differs from the default one. */
function pin(state: SandboxState): void {
  const gunner = followed(state);
  const traits = JSON.stringify(differences(gunner, armedGunnerSettings.parse({})))
    .replace(/"(predictor|solver|bugs)":|["{}]/g, "")
    .replaceAll(":", " ")
    .replaceAll(",", ", ");
  state.experiments.pin(gunner, traits || "default");
}

function planOf(state: SandboxState): ComparisonPlan {
  const { experiments, scenario, viewer, work } = state;
  const { seconds, excused } = experiments.settings;
  const entrants = fieldOf(state).filter(({ name }) => !excused.includes(name));
  return {
    scenario,
    tank: viewer.gunner,
    seconds,
    own: work.modules,
    entrants,
    drive: experiments.drives.chosenFor(scenario),
  };
}

export function startComparison(state: SandboxState): void {
  const { experiments, viewer } = state;
  if (state.driven !== undefined && viewer.playback) viewer.playback.paused = true;
  experiments.drives.keep();
  experiments.cancel();
  runComparison(experiments.comparisons, planOf(state));
}

/** What the targets do: as their drivers have them, or as the user once drove. */
function MotionChoice({ state: { experiments, scenario, driven } }: { state: SandboxState }): JSX.Element | null {
  const { drives } = experiments;
  const fitting = drives.fitting(scenario);
  if (driven !== undefined || fitting.length === 0) return null;
  const options = fitting.map(({ at, ranOn }) => ({ value: String(at), name: `Your drive of ${ranOn}` }));
  const chosen = drives.chosenFor(scenario);
  return (
    <div class="row motion">
      <Choice
        label="Motion"
        value={String(chosen?.at ?? "")}
        options={[{ value: "", name: "The scene's drivers" }, ...options]}
        onChange={(at) => drives.choose(fitting.find((drive) => String(drive.at) === at))}
      />
      {chosen && (
        <ConfirmButton key={chosen.at} action="Delete" what="this drive" onConfirm={() => drives.log.remove(chosen)} />
      )}
    </div>
  );
}

export function ComparisonForm({ state }: { state: SandboxState }): JSX.Element {
  const { experiments } = state;
  const log = experiments.comparisons;
  const { pinned } = experiments;
  const { excused, seconds, field: fieldName } = experiments.settings;
  const field = fieldOf(state);
  const plan = planOf(state);
  const isDriven = state.driven !== undefined;
  const data = log.shown?.data;
  const rows = data?.entrants.flatMap(({ name, shots = [] }) => shotRows(data.scene, name, shots)) ?? [];
  const toggle = (name: string): void => experiments.set({ excused: toggled(excused, name) });
  return (
    <>
      <p class="quiet">
        Each takes this gunner's place, against one recording of{" "}
        {isDriven ? "your drive so far" : "the targets' motion"}.
        {tanksAsking(state.scenario, "driver").length > 0 && " Your driver is not recorded, and reacts to each."}
      </p>
      <MotionChoice state={state} />
      <div class="row entrants">
        <Segments
          label="Entrants"
          values={FIELDS}
          value={fieldName}
          onChange={(chosen) => experiments.set({ field: chosen })}
        />
        {fieldName === "pinned" && (
          <>
            <button type="button" disabled={pinned.length >= SERIES_COLOURS.length} onClick={() => pin(state)}>
              Pin the gunner as it is
            </button>
            <ConfirmButton
              action="Clear"
              what="the pins"
              disabled={pinned.length === 0}
              onConfirm={() => experiments.clearPins()}
            />
          </>
        )}
      </div>
      <div class="row entrants">
        {field.length === 0 && (
          <span class="quiet">Pin this gunner, change any of its settings, and pin it again.</span>
        )}
        {field.map(({ name }) => (
          <InlineCheckbox key={name} label={name} checked={!excused.includes(name)} onChange={() => toggle(name)} />
        ))}
      </div>
      <div class="row buttons">
        <StartButton
          job={log.job}
          isPrimary
          disabled={plan.entrants.length === 0}
          onStart={() => startComparison(state)}
        >
          Run the comparison
        </StartButton>
        {!isDriven && !plan.drive && (
          <NumberField
            label="Seconds"
            value={seconds}
            least={1}
            most={3600}
            onChange={(value) => experiments.set({ seconds: value })}
          />
        )}
      </div>
      <ResultHeader log={log} inputs={comparisonInputs(plan)}>
        <SaveCsv file="comparison.csv" rows={rows} />
      </ResultHeader>
      {data?.entrants.some(({ shots }) => shots) && <ComparisonResults data={data} />}
      <StorageNotice store={experiments.drives.log} />
    </>
  );
}
