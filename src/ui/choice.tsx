import type { JSX } from "preact";

export type Option<Value> = { value: Value; name: string };

type Props<Value> = {
  label: string;
  hideLabel?: boolean;
  value: Value;
  options: Option<Value>[];
  onChange(value: Value): void;
};

export function named<Value extends string>(values: readonly Value[]): Option<Value>[] {
  return values.map((value) => ({ value, name: value }));
}

export function Choice<Value extends string>({
  label,
  hideLabel,
  value,
  options,
  onChange,
}: Props<Value>): JSX.Element {
  return (
    <label class="field">
      {!hideLabel && <span>{label}</span>}
      <select aria-label={label} value={value} onInput={({ currentTarget }) => onChange(currentTarget.value as Value)}>
        {options.map((option) => (
          <option key={option.value} value={option.value}>
            {option.name}
          </option>
        ))}
      </select>
    </label>
  );
}
