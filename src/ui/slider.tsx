import type { ComponentChildren, JSX } from "preact";

type Props = {
  label: string;
  value: number;
  min?: number;
  max?: number;
  isFirst?: boolean;
  onChange(value: number): void;
  children?: ComponentChildren;
};

/** A fraction, shown in percent and set in steps of 5%. */
export function Slider({ label, value, min = 0, max = 1, isFirst, onChange, children }: Props): JSX.Element {
  return (
    <label class="field">
      <span>{label}</span>
      <input
        type="range"
        min={min}
        max={max}
        step="0.05"
        data-first={isFirst || undefined}
        value={value}
        onInput={({ currentTarget }) => onChange(currentTarget.valueAsNumber)}
      />
      {children}
      <small aria-hidden="true">{Math.round(100 * value)}%</small>
    </label>
  );
}
