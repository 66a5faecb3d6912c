import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type SettingPath, valueAt } from "../../../scenario/change.ts";
import { Choice, named } from "../../../ui/choice.tsx";
import { Entry } from "../../../ui/entry.tsx";
import type { SandboxState } from "../state.ts";
import { isNumber, labelOf, schemaAt, unitOf } from "./outline.ts";

export type SettingProps = { state: SandboxState; path: SettingPath; label?: string };

/** The control for one value or one row of numbers, as the file format describes it. A refused value is explained below it. */
export function Setting({ state, path, label = labelOf(path[path.length - 1]) }: SettingProps): JSX.Element {
  const { scenario } = state;
  const [refused, setRefused] = useState<{ reason?: string; of: unknown }>({ of: undefined });
  const schema = schemaAt(scenario, path);
  const value = valueAt(scenario, path);
  const set = (given: unknown, at: SettingPath = path): void => {
    if (given !== valueAt(scenario, at)) setRefused({ reason: state.change([at, given]), of: scenario });
    else setRefused({ of: undefined });
  };
  const entry = (at: SettingPath, name: string): JSX.Element => (
    <Entry
      key={at.join()}
      label={name}
      value={valueAt(scenario, at) as string | number | undefined}
      numeric={isNumber(schemaAt(scenario, at))}
      placeholder={isNumber(schema) ? String(schema.default ?? "none") : undefined}
      // A gap in a row would move the numbers after it.
      onCommit={(given) => set(at === path ? given : (given ?? 0), at)}
    />
  );
  /** Limits are one setting in two boxes. Filling one of a pair that is not set leaves the other side open. */
  const limit = (side: number): JSX.Element => (
    <Entry
      key={side}
      label={`${label}, ${side === 0 ? "least" : "most"}`}
      value={(value as number[] | undefined)?.[side]}
      numeric
      placeholder="none"
      onCommit={(given) => set(given === undefined ? given : ((value ?? [-180, 180]) as unknown[]).with(side, given))}
    />
  );
  const reason = refused.of === scenario && refused.reason;
  return (
    <div class="setting" title={schema.description}>
      {schema.enum ? (
        <Choice label={label} value={String(value)} options={named(schema.enum as string[])} onChange={set} />
      ) : (
        <div class="field">
          <span>
            {label} <small>{unitOf(schema)}</small>
          </span>
          {schema.type === "boolean" ? (
            <input type="checkbox" aria-label={label} checked={value === true} onInput={() => set(!value)} />
          ) : String(path.at(-1)).endsWith("Limits") ? (
            [0, 1].map(limit)
          ) : Array.isArray(value) ? (
            value.map((_, axis) => entry([...path, axis], `${label} ${(value.length === 2 ? "xz" : "xyz")[axis]}`))
          ) : (
            entry(path, label)
          )}
        </div>
      )}
      {reason && (
        <p class="fault" role="alert">
          {reason}
        </p>
      )}
    </div>
  );
}
