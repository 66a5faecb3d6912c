import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Notice } from "../../ui/notice.tsx";
import { useWindowEvent } from "../../ui/use-window-event.ts";
import { isReplayFile, LIST_ROUTE, openReplayFile } from "./open.ts";

/** Opens a replay that is dropped on any screen, and says why if it cannot. */
export function ReplayDrop(): JSX.Element {
  const [refusal, setRefusal] = useState<string>();
  useWindowEvent("dragover", (event) => event.preventDefault());
  useWindowEvent("hashchange", () => setRefusal(undefined));
  const beforeOtherScreens = true;
  useWindowEvent(
    "drop",
    (event) => {
      const file = event.dataTransfer?.files[0];
      if (!file || !(isReplayFile(file) || location.hash.startsWith(LIST_ROUTE))) return;
      event.preventDefault();
      event.stopPropagation();
      openReplayFile(file).catch((error: Error) => setRefusal(error.message));
    },
    beforeOtherScreens,
  );
  return <Notice text={refusal} onAction={() => setRefusal(undefined)} />;
}
