import type { JSX } from "preact";

/** Names and their values, in two columns. */
export function Figures({ of }: { of: Record<string, string | number | null> }): JSX.Element {
  return (
    <dl>
      {Object.entries(of).flatMap(([name, value]) => [
        <dt key={name}>{name}</dt>,
        <dd key={`${name} value`}>{value ?? "–"}</dd>,
      ])}
    </dl>
  );
}
