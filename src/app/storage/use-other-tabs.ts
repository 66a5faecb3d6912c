import { useMemo } from "preact/hooks";
import { useWindowEvent } from "../../ui/use-window-event.ts";
import { SAVE, type SaveStore } from "./format.ts";

/** Keeps a screen's progress and settings as the latest that any tab has stored. */
export function useOtherTabs(store: SaveStore): void {
  useMemo(() => store.refresh(), [store]);
  useWindowEvent("storage", ({ key }) => key === SAVE.key && store.refresh());
  // A page that comes back from the browser's history has missed those events.
  useWindowEvent("pageshow", () => store.refresh());
}
