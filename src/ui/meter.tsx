import type { JSX } from "preact";

/** A bar that is `share` full, 0 to 1. Its text says the same, so it is hidden from screen readers. */
export function Meter({ share, colour }: { share: number; colour?: string }): JSX.Element {
  return (
    <span class="meter" aria-hidden="true">
      <span style={{ width: `${100 * share}%`, background: colour }} />
    </span>
  );
}
