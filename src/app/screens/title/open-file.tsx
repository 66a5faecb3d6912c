import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { FileButton } from "../../../ui/file-button.tsx";
import { useWindowEvent } from "../../../ui/use-window-event.ts";
import { isReplayFile, openReplayFile } from "../../replays/open.ts";
import { openScenarioFile } from "../../work/open-scenario.ts";

/** Opens a mission, a scenario or a replay that is dropped on the page or given to `open`. `notice` says why it could not. */
export function useFileOpening(): { open(file: File): void; notice: JSX.Element | null } {
  const [refusal, setRefusal] = useState<string | undefined>(undefined);
  const open = (file: File): void => {
    setRefusal(undefined);
    (isReplayFile(file) ? openReplayFile(file) : openScenarioFile(file)).catch((error: Error) =>
      setRefusal(error.message),
    );
  };
  useWindowEvent("dragover", (event) => event.preventDefault());
  useWindowEvent("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file || event.defaultPrevented) return;
    event.preventDefault();
    open(file);
  });
  const notice = refusal ? (
    <div class="panel warning" role="alert">
      <b>That file was not opened</b>
      <pre>{refusal}</pre>
      <button type="button" onClick={() => setRefusal(undefined)}>
        Close
      </button>
    </div>
  ) : null;
  return { open, notice };
}

export function OpenFileButton({ onFile }: { onFile(file: File): void }): JSX.Element {
  return (
    <FileButton title="A mission or a replay. You can also drop it here." onFile={onFile}>
      Open a file
    </FileButton>
  );
}
