import type { JSX } from "preact";
import { TICK } from "../../protocol/rules.ts";
import { IconButton } from "../../ui/icon-button.tsx";
import { Segments } from "../../ui/segments.tsx";
import { useWindowEvent } from "../../ui/use-window-event.ts";
import { type SandboxState, SPEEDS } from "./state.ts";

const FRACTIONS: Record<number, string> = { 0.125: "⅛", 0.25: "¼", 0.5: "½" };

export function Transport({ state }: { state: SandboxState }): JSX.Element {
  const { playback } = state;
  useWindowEvent("dblclick", ({ target }) => target instanceof HTMLCanvasElement && state.resetView());
  if (!playback) return <div />;
  const { tick, hash } = playback.moment.frame;
  return (
    <div class="transport">
      {hash ? (
        <p class="hint" role="status">
          Finished, with hash <output aria-label="Hash">{hash}</output>
        </p>
      ) : (
        <p class="hint">Drag to orbit · right-drag to pan · scroll to zoom · double-click to reset</p>
      )}
      <div class="panel row">
        <IconButton icon="restart" name="Restart" shortcut="R" onClick={() => state.restart()} />
        <IconButton
          icon={playback.paused ? "play" : "pause"}
          name={playback.paused ? "Play" : "Pause"}
          shortcut="Space"
          onClick={() => state.togglePause()}
        />
        <IconButton icon="step" name="Step" shortcut="." onClick={() => playback.step()} />
        <Segments
          label="Speed"
          values={SPEEDS}
          value={playback.speed}
          name={(speed) => `${FRACTIONS[speed] ?? speed}×`}
          onChange={(speed) => {
            playback.speed = speed;
          }}
        />
        <span class="clock" data-tick={tick} title={`Tick ${tick}`}>
          {(tick * TICK).toFixed(2)} s
        </span>
      </div>
    </div>
  );
}
