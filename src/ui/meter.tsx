import type { JSX } from "preact";

/** A bar that is `fraction` full, 0 to 1. Its text says the same, so it is hidden from screen readers. */
export function Meter({ fraction, colour }: { fraction: number; colour?: string }): JSX.Element {
  return (
    <span class="meter" aria-hidden="true">
      <span style={{ width: `${100 * fraction}%`, background: colour }} />
    </span>
  );
}
