import type { JSX } from "preact";
import { counted } from "../../../../io/plural.ts";
import {
  ANGLE_UNITS,
  DATE_ORDERS,
  DECIMAL_MARKS,
  LENGTH_UNITS,
  type ReadOptions,
  TIME_UNITS,
  UP_AXES,
} from "../../../../recording/options.ts";
import { describeLayout, describeMotion } from "../../../../runner/evaluate/format.ts";
import { Choice, named } from "../../../../ui/choice.tsx";
import { Figures } from "../../../../ui/figures.tsx";
import { FaultText } from "../../../../ui/notice.tsx";
import { TextField } from "../../../../ui/text-field.tsx";
import type { SandboxState } from "../state.ts";

type OptionName = keyof ReadOptions;

const LABELS: Record<OptionName, string> = {
  columns: "Columns",
  timeUnit: "Time unit",
  fps: "Frames a second",
  unit: "Position unit",
  up: "Up axis",
  dates: "Date order",
  decimal: "Decimal mark",
  maxGap: "Longest gap, s",
  flat: "Ignore heights",
};
const CHOICES: Partial<Record<OptionName, readonly string[]>> = {
  timeUnit: Object.keys(TIME_UNITS),
  up: UP_AXES,
  dates: DATE_ORDERS,
  decimal: DECIMAL_MARKS,
};
const UNITS = [...Object.keys(LENGTH_UNITS), ...Object.keys(ANGLE_UNITS)];
const UNSET = "as in the file";
const MOST_NOTES = 5;

/** One of the command's flags. A change reads the files again. */
function Control({ state, name }: { state: SandboxState; name: OptionName }): JSX.Element {
  const { evaluator } = state;
  const label = LABELS[name];
  const value = evaluator.options[name];
  const set = (given: unknown): void => {
    // Frames and a unit of time rule each other out.
    const rival = name === "fps" ? { timeUnit: undefined } : name === "timeUnit" ? { fps: undefined } : {};
    evaluator.read({ ...evaluator.options, ...rival, [name]: given || undefined });
  };
  const choices = CHOICES[name];
  if (choices)
    return (
      <Choice
        label={label}
        value={String(value ?? "")}
        options={[{ value: "", name: UNSET }, ...named(choices)]}
        onChange={set}
      />
    );
  function commit(given: string | number | undefined): boolean {
    const text = typeof given === "string" ? given.trim() : "";
    if (given === undefined || name === "columns" || (name === "unit" && UNITS.includes(text))) set(text);
    else if (typeof given === "number" && given > 0) set(given);
    else {
      const wanted = name === "unit" ? `one of ${UNITS.join(", ")}, or the metres in one unit` : "a number above 0";
      state.refuse(`${label} was not changed`, `It must be ${wanted}.`);
      return false;
    }
    return true;
  }
  return (
    <div class="field">
      <span>{label}</span>
      {name === "flat" ? (
        <input type="checkbox" aria-label={label} checked={Boolean(value)} onInput={() => set(!value)} />
      ) : (
        <TextField
          label={label}
          value={value as string | number | undefined}
          numeric={name !== "columns"}
          placeholder={UNSET}
          onCommit={commit}
        />
      )}
    </div>
  );
}

const noteOf = (note: string): JSX.Element => (
  <p key={note} class="quiet">
    {note}
  </p>
);

/** What was understood of the files, or why they were not read, with the controls that change either. */
export function ReadingPanel({ state }: { state: SandboxState }): JSX.Element {
  const { recordings, refusal, reading } = state.evaluator;
  const readings = recordings.map(({ reading }) => reading);
  const layouts = readings.map(describeLayout);
  const layout = Object.keys(layouts[0] ?? {}).map((fact) => [
    fact,
    [...new Set(layouts.map((each) => each[fact]))].join(" · "),
  ]);
  const notes = recordings.flatMap(({ source, reading }) =>
    reading.notes.map((note) => (recordings.length > 1 ? `${source}: ` : "") + note.replace(/ \(--[^)]*\)/, "")),
  );
  const asked = refusal?.option;
  const advice = asked ? `Set “${LABELS[asked]}”: ${refusal.advice?.replace(/^with /, "")}.` : "";
  return (
    <section aria-label="What was understood">
      {reading?.isRunning && <p class="quiet">Reading…</p>}
      <FaultText text={refusal && `${refusal.message} ${advice}`} />
      {asked && <Control state={state} name={asked} />}
      {readings.length > 0 && <Figures of={{ ...Object.fromEntries(layout), ...describeMotion(readings) }} />}
      {notes.slice(0, MOST_NOTES).map(noteOf)}
      {notes.length > MOST_NOTES && (
        <details>
          <summary>{counted(notes.length - MOST_NOTES, "more note")}</summary>
          {notes.slice(MOST_NOTES).map(noteOf)}
        </details>
      )}
      <details>
        <summary>Read it another way</summary>
        {(Object.keys(LABELS) as OptionName[]).map(
          (name) => name !== asked && <Control key={name} state={state} name={name} />,
        )}
      </details>
    </section>
  );
}
