import type { JSX } from "preact";
import { IconButton } from "../../../../ui/icon-button.tsx";
import { FROM_EDITOR } from "../../../routes.ts";
import { whyUnplayable } from "../mission/edits.ts";
import type { SandboxState } from "../state.ts";
import { TOOLS } from "./edits.ts";

function playMission(state: SandboxState): void {
  const reason = whyUnplayable(state.scenario);
  if (reason) state.refuse("The mission cannot be played yet", reason);
  else location.assign(FROM_EDITOR);
}

export function Toolbar({ state }: { state: SandboxState }): JSX.Element {
  const { editor } = state;
  const { canUndo, canRedo } = state.work;
  return (
    <div class="panel row toolbar" role="toolbar" aria-label="Edit the scene">
      {TOOLS.map((tool) => (
        <button key={tool} type="button" aria-pressed={editor.tool === tool} onClick={() => editor.toggleTool(tool)}>
          + {tool[0].toUpperCase() + tool.slice(1)}
        </button>
      ))}
      <IconButton
        icon="remove"
        name="Delete"
        shortcut="Del"
        disabled={!editor.selected}
        onClick={() => editor.removeSelected()}
      />
      <IconButton icon="undo" name="Undo" shortcut="Ctrl+Z" disabled={!canUndo} onClick={() => state.travel("undo")} />
      <IconButton icon="redo" name="Redo" shortcut="Ctrl+Y" disabled={!canRedo} onClick={() => state.travel("redo")} />
      <button
        type="button"
        title="Drive the selected tank, or else the target"
        aria-pressed={state.driven !== undefined}
        onClick={() => state.toggleDriving()}
      >
        Drive
      </button>
      {state.scenario.mission && (
        <button
          type="button"
          class="primary"
          title="Your work is here when you come back"
          onClick={() => playMission(state)}
        >
          Play mission
        </button>
      )}
    </div>
  );
}
