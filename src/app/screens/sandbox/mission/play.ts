import { FROM_EDITOR } from "../../../routes.ts";
import type { SandboxState } from "../state.ts";
import { whyUnplayable } from "./edits.ts";

export function playMission(state: SandboxState): void {
  const reason = whyUnplayable(state.scenario);
  if (reason) state.refusal = { title: "The mission cannot be played yet", reason };
  else location.assign(FROM_EDITOR);
}
