import type { JSX } from "preact";

type Props = { label: string; checked: boolean; disabled?: boolean; title?: string; onChange(checked: boolean): void };

/** A list with `item` taken out if it was there, and otherwise put last. */
export function toggled<Item>(list: Item[], item: Item): Item[] {
  return list.includes(item) ? list.filter((other) => other !== item) : [...list, item];
}

/** A row of a form, with the box after its label. */
export function Checkbox({ label, checked, onChange }: Props): JSX.Element {
  return (
    <label class="field">
      <span>{label}</span>
      <input type="checkbox" checked={checked} onInput={({ currentTarget }) => onChange(currentTarget.checked)} />
    </label>
  );
}

/** A box before its label. */
export function InlineCheckbox({ label, title, onChange, ...box }: Props): JSX.Element {
  return (
    <label title={title}>
      <input type="checkbox" {...box} onInput={({ currentTarget }) => onChange(currentTarget.checked)} /> {label}
    </label>
  );
}
