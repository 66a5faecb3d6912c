import type { JSX } from "preact";
import { OWN_FILE, type SandboxState } from "./state.ts";

/** Why something was refused, or why the run has stopped, with the way on. */
export function Trouble({ state }: { state: SandboxState }): JSX.Element | null {
  const { refusal, viewer } = state;
  const fault = viewer.isStarting ? undefined : viewer.playback?.fault;
  const isOwn = fault?.message.startsWith(OWN_FILE);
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
  // The editor shows a predictor's fault itself.
  if (!fault || (isOwn && state.tab === "code")) return null;
  return isOwn
    ? notice("Your predictor stopped the run", fault.message, "Open the code", () =>
        Object.assign(state, { tab: "code" }),
      )
    : notice("The run has stopped", `${fault.message} Your work is kept.`, "Run it again", () => state.run("edit", 0));
}
