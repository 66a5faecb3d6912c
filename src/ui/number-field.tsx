import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { TextField } from "./text-field.tsx";

type Props = { label: string; value: number; least?: number; most?: number; onChange(value: number): void };

export function NumberField({ label, value, least = -Infinity, most = Infinity, onChange }: Props): JSX.Element {
  const [refused, setRefused] = useState(false);
  return (
    <div class="number-field">
      <span class="quiet">{label}</span>
      <TextField
        label={label}
        value={value}
        numeric
        onCommit={(given) => {
          const isGood = typeof given === "number" && given >= least && given <= most;
          setRefused(!isGood);
          if (isGood) onChange(given);
          return isGood;
        }}
      />
      {refused && (
        <span class="fault" role="alert">
          It must be a number{most < Infinity && ` from ${least} to ${most}`}, so it is still {value}
        </span>
      )}
    </div>
  );
}
