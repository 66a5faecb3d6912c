import { useLayoutEffect, useState } from "preact/hooks";
import { hideLoadingNotice } from "./fault.ts";
import type { Host } from "./host.ts";

/** Milliseconds between updates of a screen's text. Numbers that change any faster cannot be read. */
const TEXT_INTERVAL = 66;

/** Calls `draw` for every frame that the display shows, with the seconds since the last, and keeps the text fresh. */
export function useRenderLoop(
  { stage, fail }: Host,
  screen: { draw(seconds: number): void; leave?(): void },
  textInterval: number = TEXT_INTERVAL,
): () => void {
  const [, setRevision] = useState(0);
  const refresh = (): void => setRevision((revision) => revision + 1);
  useLayoutEffect(() => {
    let last: number | undefined;
    let refreshed = 0;
    let loading = true;
    let request = requestAnimationFrame(function onFrame(now) {
      try {
        if (!stage.isLost) screen.draw((now - (last ?? now)) / 1000);
      } catch (error) {
        return fail(error);
      }
      last = now;
      if (loading && stage.renderer?.babylon.isReady()) {
        loading = false;
        hideLoadingNotice();
      }
      if (now - refreshed >= textInterval) {
        refreshed = now;
        refresh();
      }
      request = requestAnimationFrame(onFrame);
    });
    return () => {
      cancelAnimationFrame(request);
      screen.leave?.();
    };
  }, [screen]);
  return refresh;
}
