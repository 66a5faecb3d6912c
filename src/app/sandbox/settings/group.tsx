import type { JSX } from "preact";
import { type SettingPath, valueAt } from "../../../scenario/change.ts";
import type { JsonSchema } from "../../../scenario/json-schema.ts";
import { Choice, named } from "../../../ui/choice.tsx";
import { IconButton } from "../../../ui/icon-button.tsx";
import type { SandboxState } from "../state.ts";
import { fieldsOf, kindsOf, labelOf, schemaAt } from "./outline.ts";
import { Setting, type SettingProps } from "./setting.tsx";

/** These have a panel of their own, or are for a file only. */
const ELSEWHERE = ["$schema", "version", "kind", "tanks", "world", "obstacles", "mission", "player", "wave"];
/** What a scenario may leave out altogether. */
const OPTIONAL = ["driver", "gunner"];
const NONE = "none";
const MOST_ENTRIES = 30;
const NEW_RIDGE = { from: [50, -60], to: [50, 60] };

const isList = ({ type, items }: JsonSchema): boolean => type === "array" && !Array.isArray(items);
const foldsOut = (shape: JsonSchema): boolean => isList(shape) || shape.type === "object" || "oneOf" in shape;

function change(state: SandboxState, path: SettingPath, value: unknown): void {
  const reason = state.change([path, value]);
  if (reason) state.refusal = { title: "That change was not made", reason };
}

/** A new kind keeps what it shares with the old one, and a new route leads 60 m from the tank and back. */
function ofKind({ state: { scenario }, path }: SettingProps, kind: string): unknown {
  if (kind === NONE) return undefined;
  const fields = fieldsOf(schemaAt(scenario, path), { kind });
  const kept = ["size", "waypoints"]
    .filter((name) => name in fields)
    .map((name) => [name, valueAt(scenario, [...path, name])]);
  const fresh = { kind, ...Object.fromEntries(kept) };
  if (!fields.waypoints || fresh.waypoints) return fresh;
  const [x, z] = valueAt(scenario, [...path.slice(0, -1), "position"]) as number[];
  return {
    ...fresh,
    waypoints: [
      [x, z + (z > 0 ? -60 : 60)],
      [x, z],
    ],
  };
}

function List({ state, path }: SettingProps): JSX.Element {
  const entries = valueAt(state.scenario, path) as unknown[];
  const last = entries.at(-1) ?? NEW_RIDGE;
  return (
    <>
      {entries.slice(0, MOST_ENTRIES).map((entry, index) => (
        <div key={index} class="row entry">
          <div>
            {Array.isArray(entry) ? (
              <Setting state={state} path={[...path, index]} label={`${index + 1}`} />
            ) : (
              <Group state={state} path={[...path, index]} />
            )}
          </div>
          <IconButton
            icon="remove"
            name={`Remove ${index + 1}`}
            onClick={() => change(state, [...path, index], undefined)}
          />
        </div>
      ))}
      {entries.length > MOST_ENTRIES && <p class="quiet">…and {entries.length - MOST_ENTRIES} more</p>}
      <button type="button" onClick={() => change(state, [...path, entries.length], last)}>
        Add
      </button>
    </>
  );
}

/** Every setting of one object in the scenario. What has settings of its own folds out. */
export function Group(props: SettingProps): JSX.Element {
  const { state, path } = props;
  const schema = schemaAt(state.scenario, path);
  const value = valueAt(state.scenario, path);
  const name = String(path.at(-1));
  const isOptional = OPTIONAL.includes(name);
  const fields = Object.entries(value ? fieldsOf(schema, value) : {}).filter(([field]) => !ELSEWHERE.includes(field));
  return (
    <>
      {schema.oneOf ? (
        <Choice
          label={`${labelOf(name)} kind`}
          value={String(valueAt(value, ["kind"]) ?? NONE)}
          options={named([...(isOptional ? [NONE] : []), ...kindsOf(schema).keys()])}
          onChange={(kind) => change(state, path, ofKind(props, kind))}
        />
      ) : (
        isOptional && (
          <label class="field">
            <span>Has a {name}</span>
            <input
              type="checkbox"
              checked={Boolean(value)}
              onInput={() => change(state, path, value ? undefined : {})}
            />
          </label>
        )
      )}
      {fields
        .sort(([, a], [, b]) => Number(foldsOut(a)) - Number(foldsOut(b)))
        .map(([field, shape]) => {
          const inner = { state, path: [...path, field] };
          if (!foldsOut(shape)) return <Setting key={field} {...inner} />;
          return (
            <details key={field} open={OPTIONAL.includes(field) || field === "terrain" || undefined}>
              <summary>{labelOf(field)}</summary>
              {isList(shape) ? <List {...inner} /> : <Group {...inner} />}
            </details>
          );
        })}
    </>
  );
}
