import type { JSX } from "preact";
import { defaultSpeeds, LIMITS, readSpeeds, type Setup, SOLVERS } from "../../../../runner/evaluate/settings.ts";
import { CUSTOM, PREDICTOR_NAMES, type PredictorChoice } from "../../../../tracking/predictors/registry.ts";
import { toggled } from "../../../../ui/checkbox.tsx";
import { Choice, named } from "../../../../ui/choice.tsx";
import { NumberField } from "../../../../ui/number-field.tsx";
import { TextField } from "../../../../ui/text-field.tsx";
import { readTypedNumber } from "../../../../ui/typed-number.ts";
import { StartButton } from "../../../jobs/job-progress.tsx";
import type { SandboxState } from "../state.ts";

const SIDES = ["Width", "Height", "Length"];

export function SetupForm({ state }: { state: SandboxState }): JSX.Element {
  const { evaluator } = state;
  const { setup, predictors, speeds, hitRate } = evaluator.settings;
  const change = (part: Partial<Setup>): void => evaluator.set({ setup: { ...evaluator.settings.setup, ...part } });
  const refuse = (label: string, reason: string): false => {
    state.refuse(`${label} was not changed`, reason);
    return false;
  };
  const number = (label: string, name: "distance" | "reload" | "gravity"): JSX.Element => (
    <NumberField
      label={label}
      value={setup[name]}
      least={LIMITS[name][0]}
      most={LIMITS[name][1]}
      onChange={(value) => change({ [name]: value })}
    />
  );

  function commitSpeeds(text: string): boolean {
    try {
      evaluator.set({ speeds: text.trim() === "" ? undefined : readSpeeds(text) });
      return true;
    } catch (error) {
      return refuse("The list of speeds", (error as Error).message);
    }
  }

  function commitHitRate(given: string | number | undefined): boolean {
    const [least, most] = LIMITS.hitRate;
    const value = typeof given === "string" ? readTypedNumber(given.replace(/%\s*$/, "")) : given;
    if (value !== undefined && !(typeof value === "number" && value >= least && value <= most))
      return refuse("The wanted hit rate", `It must be a number from ${least} to ${most}, or empty.`);
    evaluator.set({ hitRate: value });
    return true;
  }

  return (
    <section aria-label="Target and gun">
      <h3>Target and gun, in metres and seconds</h3>
      <div class="row buttons">
        {SIDES.map((side, index) => (
          <NumberField
            key={side}
            label={side}
            value={setup.size[index]}
            least={LIMITS.size[0]}
            most={LIMITS.size[1]}
            onChange={(value) => change({ size: evaluator.settings.setup.size.with(index, value) as Setup["size"] })}
          />
        ))}
        {number("Distance", "distance")}
      </div>
      <div class="row buttons">
        {number("Reload", "reload")}
        {number("Gravity", "gravity")}
        <Choice
          label="Solver"
          value={setup.solver}
          options={named(SOLVERS)}
          onChange={(solver) => change({ solver })}
        />
      </div>
      <div class="row buttons">
        <span class="quiet">{setup.solver === "exact" ? "Muzzle speeds" : "Nominal speeds"}</span>
        <TextField
          label="Speeds"
          value={speeds?.join(", ")}
          placeholder={defaultSpeeds(setup.distance).join(", ")}
          onCommit={(text) => commitSpeeds(String(text))}
        />
        <div class="number-field">
          <span class="quiet">Find the speed for hits, %</span>
          <TextField label="Wanted hit rate" numeric value={hitRate} onCommit={commitHitRate} />
        </div>
      </div>
      <div class="row buttons">
        <fieldset class="segments" aria-label="Predictors">
          {[...PREDICTOR_NAMES, CUSTOM as PredictorChoice].map((name) => (
            <button
              key={name}
              type="button"
              aria-pressed={predictors.includes(name)}
              onClick={() => evaluator.set({ predictors: toggled(predictors, name) })}
            >
              {name === CUSTOM ? "yours" : name}
            </button>
          ))}
        </fieldset>
        <StartButton
          job={evaluator.log.job}
          isPrimary
          disabled={predictors.length === 0}
          onStart={() => evaluator.start()}
        >
          Run
        </StartButton>
      </div>
    </section>
  );
}
