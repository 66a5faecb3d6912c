import type { JSX } from "preact";
import { type SettingPath, valueAt } from "../../../../scenario/change.ts";
import type { JsonSchema } from "../../../../scenario/json-schema.ts";
import type { Scenario } from "../../../../scenario/schema.ts";
import { heightOf, type Place, placeAt, spotOf } from "../../../../sim/place.ts";
import { Checkbox } from "../../../../ui/checkbox.tsx";
import { Choice, named } from "../../../../ui/choice.tsx";
import { choicesOf, List, Ticks } from "./lists.tsx";
import { fieldsOf, kindsOf, labelOf, schemaAt } from "./outline.ts";
import { Setting, type SettingProps } from "./setting.tsx";

/** These have a panel or a control of their own, or are for a file only. */
const ELSEWHERE = ["$schema", "version", "kind", "tanks", "world", "obstacles", "mission", "goal", "hints", "past"];
const ONLY_IN_MISSIONS = ["wave", "exit", "sentry"];
const NOT_FOR_THE_PLAYER = ["driver", "gunner", "flying", "delay", ...ONLY_IN_MISSIONS];
/** What a scenario may leave out altogether. */
const OPTIONAL = ["driver", "gunner"];
const NONE = "none";

const isList = ({ type, items }: JsonSchema): boolean => type === "array" && !Array.isArray(items);
const foldsOut = (shape: JsonSchema): boolean =>
  (isList(shape) && !choicesOf(shape)) || shape.type === "object" || "oneOf" in shape;

/** The settings of an object that are not shown with it. */
function hiddenIn({ mission }: Scenario, value: unknown): string[] {
  if (valueAt(value, ["player"])) return [...ELSEWHERE, ...NOT_FOR_THE_PLAYER];
  return [...ELSEWHERE, "player", ...(mission ? [] : ONLY_IN_MISSIONS)];
}

/** A new kind keeps what it shares with the old one, and a new route or recording leads 60 m from the tank and back. */
function ofKind({ state: { scenario }, path }: SettingProps, kind: string): unknown {
  if (kind === NONE) return undefined;
  const fields = fieldsOf(schemaAt(scenario, path), { kind });
  const kept = ["size", "waypoints"]
    .filter((name) => name in fields)
    .map((name) => [name, valueAt(scenario, [...path, name])]);
  const fresh = { kind, ...Object.fromEntries(kept) };
  if (!fields.samples && (!fields.waypoints || fresh.waypoints)) return fresh;
  const home = valueAt(scenario, [...path.slice(0, -1), "position"]) as Place;
  const { x, z } = spotOf(home);
  const away = { x, z: z + (z > 0 ? -60 : 60) };
  if (fields.waypoints) return { ...fresh, waypoints: [placeAt(away, home), home] };
  return { ...fresh, samples: [z, away.z, z].map((along, index) => [10 * index, x, heightOf(home) ?? 0, along]) };
}

/** Every setting of one object in the scenario. What has settings of its own folds out. */
export function Group(props: SettingProps): JSX.Element {
  const { state, path } = props;
  const schema = schemaAt(state.scenario, path);
  const value = valueAt(state.scenario, path);
  const name = String(path.at(-1));
  const isOptional = OPTIONAL.includes(name);
  const hidden = hiddenIn(state.scenario, value);
  const fields = Object.entries(value ? fieldsOf(schema, value) : {}).filter(([field]) => !hidden.includes(field));
  const renderEntry = (at: SettingPath, index: number): JSX.Element =>
    Array.isArray(valueAt(state.scenario, at)) ? (
      <Setting state={state} path={at} label={`${index + 1}`} />
    ) : (
      <Group state={state} path={at} />
    );
  return (
    <>
      {schema.oneOf ? (
        <Choice
          label={`${labelOf(name)} kind`}
          value={String(valueAt(value, ["kind"]) ?? NONE)}
          options={named([...(isOptional ? [NONE] : []), ...kindsOf(schema).keys()])}
          onChange={(kind) => state.attempt([path, ofKind(props, kind)])}
        />
      ) : (
        isOptional && (
          <Checkbox
            label={`Has a ${name}`}
            checked={Boolean(value)}
            onChange={(has) => state.attempt([path, has ? {} : undefined])}
          />
        )
      )}
      {fields
        .sort(([, a], [, b]) => Number(foldsOut(a)) - Number(foldsOut(b)))
        .map(([field, shape]) => {
          const inner = { state, path: [...path, field] };
          if (choicesOf(shape)) return <Ticks key={field} {...inner} />;
          if (!foldsOut(shape)) return <Setting key={field} {...inner} />;
          return (
            <details key={field} open={[...OPTIONAL, "terrain", "player"].includes(field) || undefined}>
              <summary title={shape.description}>{labelOf(field)}</summary>
              {isList(shape) ? <List {...inner} renderEntry={renderEntry} /> : <Group {...inner} />}
            </details>
          );
        })}
    </>
  );
}
