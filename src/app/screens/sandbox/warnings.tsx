import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { warningsOf } from "../../../runner/warnings.ts";
import type { SandboxState } from "./state.ts";

/** What is probably wrong with the scene. Each selects the tank that it is about. */
export function Warnings({ state }: { state: SandboxState }): JSX.Element | null {
  const warnings = useMemo(() => warningsOf(state.scenario), [state.scenario]);
  if (warnings.length === 0) return null;
  return (
    <ul class="warnings" aria-label="Warnings">
      {warnings.map(({ tank, message }) => (
        <li key={message}>
          <button
            type="button"
            title="Select it"
            onClick={() => state.editor.select(tank === undefined ? undefined : { kind: "tank", index: tank })}
          >
            Warning: {message}.
          </button>
        </li>
      ))}
    </ul>
  );
}
