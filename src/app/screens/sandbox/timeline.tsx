import "../../viewer/timeline.css";
import type { JSX } from "preact";
import { TICK, TICKS_PER_SECOND } from "../../../protocol/rules.ts";
import { isHit } from "../../../protocol/shot-record.ts";
import type { SandboxState } from "./state.ts";

const MOST_MARKS = 150;

/** The kept frames as a bar to scrub through, with each shot's firing below it and its end above. */
export function Timeline({ state }: { state: SandboxState }): JSX.Element | null {
  const { playback } = state.viewer;
  if (!playback) return null;
  const { latest, frameHistory } = playback;
  const { earliest, capacity } = frameHistory;
  const from = earliest.tick;
  const end = latest.hash === null ? Math.min(from + capacity, playback.scene.duration * TICKS_PER_SECOND) : 0;
  const to = Math.max(Math.ceil(end), latest.tick, from + 1);
  const place = (tick: number): string => `${(100 * (tick - from)) / (to - from)}%`;
  const shots = state.shots.filter(({ tick }) => tick >= from).slice(-MOST_MARKS);
  return (
    <div class="timeline">
      <div class="marks">
        <i class="kept" style={{ width: place(latest.tick) }} />
        {shots.map((record) => [
          <i key={record.tick} class="fired" style={{ left: place(record.tick) }} />,
          <button
            key={`${record.tick} end`}
            type="button"
            tabIndex={-1}
            class={isHit(record) ? "hit" : "miss"}
            title={`${isHit(record) ? "Hit" : "Miss"} at ${(record.endTick * TICK).toFixed(1)} s`}
            style={{ left: place(record.endTick) }}
            onClick={() => state.pick(record)}
          />,
        ])}
      </div>
      <input
        type="range"
        aria-label="Timeline"
        min={from}
        max={to}
        value={Math.floor(playback.time)}
        onInput={({ currentTarget }) => {
          playback.paused = true;
          playback.seek(currentTarget.valueAsNumber);
        }}
      />
    </div>
  );
}
