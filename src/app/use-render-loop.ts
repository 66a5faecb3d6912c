import { useLayoutEffect, useState } from "preact/hooks";
import { hideLoadingNotice } from "./fault.ts";
import type { Host } from "./host.ts";
import { publishThrottled } from "./observe.ts";

/** Milliseconds between updates of the text that follows a run. Numbers that change any faster cannot be read. */
const TEXT_INTERVAL = 66;

/**
 * Calls `draw` for every frame that the display shows, with the seconds since the last. With a `textInterval` of 0, the
 * component also renders in every frame, whatever it reads.
 */
export function useRenderLoop(
  { stage, fail }: Host,
  screen: { draw(seconds: number): void; leave?(): void },
  textInterval: number = TEXT_INTERVAL,
): void {
  const [, renderFrame] = useState(0);
  useLayoutEffect(() => {
    let last: number | undefined;
    let published = 0;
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
      if (now - published >= textInterval && publishThrottled()) published = now;
      if (textInterval === 0) renderFrame((count) => count + 1);
      request = requestAnimationFrame(onFrame);
    });
    return () => {
      cancelAnimationFrame(request);
      screen.leave?.();
    };
  }, [screen]);
}
