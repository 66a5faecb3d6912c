import type { ComponentChildren, JSX } from "preact";

/** Each row is its heading, and then its `td` cells. */
type Props = { kind?: string; corner?: string; columns: readonly string[]; rows: [string, ComponentChildren][] };

export function Table({ kind, corner, columns, rows }: Props): JSX.Element {
  return (
    <table class={kind}>
      <thead>
        <tr>
          {corner ? <th>{corner}</th> : <td />}
          {columns.map((name) => (
            <th key={name}>{name}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(([name, cells]) => (
          <tr key={name}>
            <th>{name}</th>
            {cells}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
