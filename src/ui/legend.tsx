import type { JSX } from "preact";

type Entry = { id: string; name: string; meaning: string; colour: string; swatch: string | string[] };
type Props = { layers: Entry[]; shown: ReadonlySet<string>; onToggle(id: string): void };

/** The overlay's key, in which each line is also that layer's switch. */
export function Legend({ layers, shown, onToggle }: Props): JSX.Element {
  return (
    <details class="panel legend" open>
      <summary>Overlay</summary>
      {layers.map(({ id, name, meaning, colour, swatch }, index) => (
        <label key={id} title={meaning}>
          <input type="checkbox" aria-label={name} checked={shown.has(id)} onInput={() => onToggle(id)} />
          {Array.isArray(swatch) ? (
            <i class="swatch scale" style={{ background: `linear-gradient(to right, ${swatch.join()})` }} />
          ) : (
            <i class={`swatch ${swatch}`} style={{ color: colour }} />
          )}
          <span>{name}</span>
          <kbd>{(index + 1) % 10}</kbd>
        </label>
      ))}
    </details>
  );
}
