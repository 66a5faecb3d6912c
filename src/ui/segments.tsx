import type { JSX } from "preact";

type Props<Value> = {
  label: string;
  values: readonly Value[];
  value: Value;
  name?(value: Value): string;
  /** Whether a menu's focus starts here. */
  isFirst?: boolean;
  onChange(value: Value): void;
};

/** A row of buttons of which one is down. */
export function Segments<Value extends string | number>({
  label,
  values,
  value,
  name = String,
  isFirst,
  onChange,
}: Props<Value>): JSX.Element {
  return (
    <fieldset class="segments" aria-label={label}>
      {values.map((option) => (
        <button
          key={option}
          type="button"
          aria-pressed={option === value}
          data-first={(isFirst && option === value) || undefined}
          onClick={() => onChange(option)}
        >
          {name(option)}
        </button>
      ))}
    </fieldset>
  );
}
