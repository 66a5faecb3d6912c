import "./transport.css";
import type { ComponentChildren, JSX } from "preact";
import { TICK } from "../../protocol/rules.ts";
import { IconButton } from "../../ui/icon-button.tsx";
import { Segments } from "../../ui/segments.tsx";
import { useWindowEvent } from "../../ui/use-window-event.ts";
import { SPEEDS, type Viewer } from "./viewer.ts";

const FRACTIONS: Record<number, string> = { 0.125: "⅛", 0.25: "¼", 0.5: "½" };
const CAMERA_HINT = "Drag to orbit · right-drag to pan · scroll to zoom · double-click to reset";

type Props = {
  viewer: Pick<Viewer, "playback" | "isStarting" | "isSlowToStart" | "restart" | "resetView" | "togglePause">;
  onRestart?(): void;
  hint?: string;
  /** The screen gives the buttons their keys. */
  hasKeys?: boolean;
  /** Clicks on the scene place things, so a double click must not reset the view. */
  isPlacing?: boolean;
  /** They go above the buttons. */
  children?: ComponentChildren;
};

export function Transport(props: Props): JSX.Element {
  const { viewer, onRestart = () => viewer.restart(), hint, hasKeys, isPlacing, children } = props;
  const { playback } = viewer;
  useWindowEvent("dblclick", ({ target }) => target instanceof HTMLCanvasElement && !isPlacing && viewer.resetView());
  if (!playback) return <div />;
  const { tick, hash } = playback.snapshot.frame;
  const isFinished = hash !== null && !viewer.isStarting;
  const key = (name: string): string | undefined => (hasKeys ? name : undefined);
  return (
    <div class="transport">
      {isFinished && (
        <p class="hint" role="status">
          Finished, with hash <output aria-label="Hash">{hash}</output>
        </p>
      )}
      {(hint || !isFinished) && <p class="hint">{viewer.isSlowToStart ? "Simulating…" : (hint ?? CAMERA_HINT)}</p>}
      <div class="panel">
        {children}
        <div class="row">
          <IconButton icon="restart" name="Restart" shortcut={key("R")} onClick={onRestart} />
          <IconButton
            icon={playback.paused ? "play" : "pause"}
            name={playback.paused ? "Play" : "Pause"}
            shortcut={key("Space")}
            onClick={() => viewer.togglePause()}
          />
          <IconButton icon="step" name="Step" shortcut={key(".")} onClick={() => playback.step()} />
          <Segments
            label="Speed"
            values={SPEEDS}
            value={playback.speed}
            name={(speed) => `${FRACTIONS[speed] ?? speed}×`}
            onChange={(speed) => Object.assign(playback, { speed })}
          />
          <span class="clock" data-tick={viewer.isStarting ? "" : tick} title={`Tick ${tick}`}>
            {(tick * TICK).toFixed(2)} s
          </span>
        </div>
      </div>
    </div>
  );
}
