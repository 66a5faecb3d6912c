import type { JSX } from "preact";
import { TICK } from "../../protocol/rules.ts";
import { IconButton } from "../../ui/icon-button.tsx";
import { type SandboxState, SPEEDS } from "./state.ts";

const FRACTIONS: Record<number, string> = { 0.125: "⅛", 0.25: "¼", 0.5: "½" };

export function Transport({ state }: { state: SandboxState }): JSX.Element {
  const { playback } = state;
  if (!playback) return <div />;
  const { tick, hash } = playback.moment.frame;
  return (
    <div class="transport">
      {hash ? (
        <p class="hint" role="status">
          Finished, with hash <output aria-label="Hash">{hash}</output>
        </p>
      ) : (
        <p class="hint">Drag to orbit · right-drag to pan · scroll to zoom</p>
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
        <fieldset class="segments" aria-label="Speed">
          {SPEEDS.map((speed) => (
            <button
              key={speed}
              type="button"
              title="Speed (− and +)"
              aria-pressed={speed === playback.speed}
              onClick={() => {
                playback.speed = speed;
              }}
            >
              {FRACTIONS[speed] ?? speed}×
            </button>
          ))}
        </fieldset>
        <span class="clock" data-tick={tick} title={`Tick ${tick}`}>
          {(tick * TICK).toFixed(2)} s
        </span>
      </div>
    </div>
  );
}
