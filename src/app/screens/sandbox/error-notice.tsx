import type { JSX } from "preact";
import { Notice } from "../../../ui/notice.tsx";
import type { SandboxState } from "./state.ts";

/** Why something was refused, or why the run has stopped, with the way on. */
export function ErrorNotice({ state }: { state: SandboxState }): JSX.Element | null {
  const { refusal, fault } = state;
  const notice = (title: string, text: string, action: string, onAction: () => void): JSX.Element => (
    <Notice {...{ title, text, action, onAction }} />
  );
  if (refusal)
    return notice(refusal.title, refusal.reason, "Close", () => Object.assign(state, { refusal: undefined }));
  // The editor shows its module's fault itself.
  if (!fault || (state.tab === "code" && fault.blamed.includes(state.codeKind))) return null;
  return fault.blamed.length > 0
    ? notice(`Your ${fault.blamed.join(" or ")} stopped the run`, fault.message, "Open the code", () =>
        Object.assign(state, { tab: "code", codeKind: fault.blamed[0] }),
      )
    : notice("The run has stopped", `${fault.message} Your work is kept.`, "Run it again", () => state.run("edit", 0));
}
