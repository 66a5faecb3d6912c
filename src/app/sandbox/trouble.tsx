import type { JSX } from "preact";
import type { SandboxState } from "./state.ts";

/** Why something was refused, or why the run has stopped, with the way on. */
export function Trouble({ state }: { state: SandboxState }): JSX.Element | null {
  const { refusal, fault, faultyModules } = state;
  const notice = (title: string, reason: string, action: string, onClick: () => void): JSX.Element => (
    <div class="panel warning" role="alert">
      <h2>{title}</h2>
      <pre>{reason}</pre>
      <button type="button" onClick={onClick}>
        {action}
      </button>
    </div>
  );
  if (refusal)
    return notice(refusal.title, refusal.reason, "Close", () => Object.assign(state, { refusal: undefined }));
  // The editor shows its module's fault itself.
  if (!fault || (state.tab === "code" && faultyModules.includes(state.codeKind))) return null;
  return faultyModules.length > 0
    ? notice(`Your ${faultyModules.join(" or ")} stopped the run`, fault.message, "Open the code", () =>
        Object.assign(state, { tab: "code", codeKind: faultyModules[0] }),
      )
    : notice("The run has stopped", `${fault.message} Your work is kept.`, "Run it again", () => state.run("edit", 0));
}
