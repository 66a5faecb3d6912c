import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { setting } from "../../../../runner/setting.ts";
import { type SettingPath, valueAt } from "../../../../scenario/change.ts";
import { Choice, named } from "../../../../ui/choice.tsx";
import { FaultText } from "../../../../ui/notice.tsx";
import { TextField } from "../../../../ui/text-field.tsx";
import type { SandboxState } from "../state.ts";
import { axesOf, isNumber, labelOf, schemaAt, solverAt, unitOf, valueInForce } from "./outline.ts";
import { SolverPicker } from "./solver-picker.tsx";

export type SettingProps = { state: SandboxState; path: SettingPath; label?: string };

/** The control for one value or one row of numbers, as the file format describes it. A refused value is explained below it. */
export function Setting({ state, path, label = labelOf(path[path.length - 1]) }: SettingProps): JSX.Element {
  const { scenario } = state;
  const [refused, setRefused] = useState<{ reason?: string; of: unknown }>({ of: undefined });
  const schema = schemaAt(scenario, path);
  const value = valueAt(scenario, path);
  const gunner = path.at(-2) === "gunner" && scenario.tanks[Number(path[1])].gunner;
  const isNominal =
    gunner && path.at(-1) === "speed" && ["compensated", "apex"].includes(String(solverAt(scenario, Number(path[1]))));
  const set = (given: unknown, at: SettingPath = path): boolean => {
    const reason = given === valueAt(scenario, at) ? undefined : state.change(setting(scenario, at, given));
    setRefused({ reason, of: scenario });
    return !reason;
  };
  const entry = (at: SettingPath, name: string): JSX.Element => (
    <TextField
      key={at.join()}
      label={name}
      value={valueInForce(scenario, at) as string | number | undefined}
      numeric={isNumber(schemaAt(scenario, at))}
      placeholder={isNumber(schema) ? String(value === undefined ? "none" : (schema.default ?? "none")) : undefined}
      // A gap in a row would move the numbers after it.
      onCommit={(given) => set(at === path ? given : (given ?? 0), at)}
    />
  );
  const isLimits = String(path.at(-1)).endsWith("Limits");
  /** A pair that may be left out is one setting in two boxes. Filling one of two limits leaves the other side open. */
  const half = (side: number): JSX.Element => (
    <TextField
      key={side}
      label={isLimits ? `${label}, ${side === 0 ? "least" : "most"}` : `${label} ${"xz"[side]}`}
      value={(value as number[] | undefined)?.[side]}
      numeric
      placeholder="none"
      onCommit={(given) =>
        set(given === undefined ? given : ((value ?? (isLimits ? [-180, 180] : [0, 0])) as unknown[]).with(side, given))
      }
    />
  );
  return (
    <div class="setting" title={schema.description}>
      {gunner && path.at(-1) === "solver" ? (
        <SolverPicker
          key={`${path[1]} ${scenario.name}`}
          gunner={gunner}
          drag={scenario.world.drag}
          onChange={(next) => set(next, path.slice(0, -1))}
        />
      ) : schema.enum ? (
        <Choice label={label} value={String(value)} options={named(schema.enum as string[])} onChange={set} />
      ) : (
        <div class={Array.isArray(value) && value.length > 2 ? "field wide" : "field"}>
          <span>
            {label}{" "}
            <small>
              {unitOf(schema)}
              {isNominal && ", nominal"}
            </small>
          </span>
          {schema.type === "boolean" ? (
            <input type="checkbox" aria-label={label} checked={value === true} onInput={() => set(!value)} />
          ) : isLimits || path.at(-1) === "exit" ? (
            [0, 1].map(half)
          ) : Array.isArray(value) ? (
            value.map((_, axis) => entry([...path, axis], `${label} ${axesOf(schema, value.length)[axis]}`))
          ) : (
            entry(path, label)
          )}
        </div>
      )}
      <FaultText text={refused.of === scenario && refused.reason} />
    </div>
  );
}
