import type { JSX } from "preact";
import { type SettingPath, valueAt } from "../../../../scenario/change.ts";
import type { JsonSchema } from "../../../../scenario/json-schema.ts";
import { InlineCheckbox, toggled } from "../../../../ui/checkbox.tsx";
import { IconButton } from "../../../../ui/icon-button.tsx";
import { labelOf, schemaAt } from "./outline.ts";
import type { SettingProps } from "./setting.tsx";

const MOST_ENTRIES = 30;

/** The first entry of each list that may be empty. */
const FIRST_ENTRIES: Record<string, unknown> = {
  ridges: { from: [50, -60], to: [50, 60] },
  waters: { center: [-40, 0], size: [30, 40] },
  roads: {
    points: [
      [-60, 20],
      [60, 20],
    ],
  },
};

/** A copy of the last entry. A recording's next sample comes a second later. */
function nextEntry(name: string, entries: unknown[]): unknown {
  const last = entries.at(-1) ?? FIRST_ENTRIES[name];
  return name === "samples" ? (last as number[]).with(0, (last as number[])[0] + 1) : last;
}

type ListProps = SettingProps & { renderEntry(path: SettingPath, index: number): JSX.Element };

export function List({ state, path, renderEntry }: ListProps): JSX.Element {
  const entries = valueAt(state.scenario, path) as unknown[];
  const add = () => state.attempt([[...path, entries.length], nextEntry(String(path.at(-1)), entries)]);
  return (
    <>
      {entries.slice(0, MOST_ENTRIES).map((_, index) => (
        <div key={index} class="row entry">
          <div>{renderEntry([...path, index], index)}</div>
          <IconButton
            icon="remove"
            name={`Remove ${index + 1}`}
            onClick={() => state.attempt([[...path, index], undefined])}
          />
        </div>
      ))}
      {entries.length > MOST_ENTRIES && <p class="quiet">…and {entries.length - MOST_ENTRIES} more</p>}
      <button type="button" onClick={add}>
        Add
      </button>
    </>
  );
}

/** The names that a list may hold, if it is a list of names. */
export const choicesOf = ({ items }: JsonSchema): string[] | undefined =>
  (items as JsonSchema | undefined)?.enum as string[] | undefined;

/** A list of names, as a box to tick for each. They keep the order in which they were ticked. */
export function Ticks({ state, path }: SettingProps): JSX.Element {
  const schema = schemaAt(state.scenario, path);
  const chosen = valueAt(state.scenario, path) as string[];
  const { minItems = 0, maxItems = Infinity } = schema;
  const label = labelOf(path[path.length - 1]);
  return (
    <fieldset class="field ticks" aria-label={label} title={schema.description}>
      <span>{label}</span>
      <div>
        {choicesOf(schema)?.map((name) => {
          const next = toggled(chosen, name);
          const isAllowed = next.length >= minItems && next.length <= maxItems;
          return (
            <InlineCheckbox
              key={name}
              label={name}
              title={isAllowed ? undefined : `Choose from ${minItems} to ${maxItems}`}
              checked={chosen.includes(name)}
              disabled={!isAllowed}
              onChange={() => state.attempt([path, next])}
            />
          );
        })}
      </div>
    </fieldset>
  );
}
