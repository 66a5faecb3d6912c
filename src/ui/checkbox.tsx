import type { JSX } from "preact";

type Props = { label: string; checked: boolean; onChange(checked: boolean): void };

export function Checkbox({ label, checked, onChange }: Props): JSX.Element {
  return (
    <label class="field">
      <span>{label}</span>
      <input type="checkbox" checked={checked} onInput={({ currentTarget }) => onChange(currentTarget.checked)} />
    </label>
  );
}
