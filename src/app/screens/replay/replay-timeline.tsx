import "../../viewer/timeline.css";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { TICK } from "../../../protocol/rules.ts";
import type { Flight } from "../../../replay/replay-frames.ts";
import type { ReplayViewer } from "./replay-viewer.ts";
import { isDirectHit } from "./shot-list.tsx";

const MOST_MARKS = 200;

/** The whole replay as a bar to scrub through, with a mark where each listed shot ended. */
export function ReplayTimeline({ viewer, shots }: { viewer: ReplayViewer; shots: Flight[] }): JSX.Element {
  const { playback, frames } = viewer;
  const place = (tick: number): string => `${(100 * tick) / (frames.ticks || 1)}%`;
  const marks = useMemo(() => {
    const pulls = shots.filter(({ launch, end }) => launch.opensBurst && end);
    return pulls
      .filter((_, index) => index % Math.ceil(pulls.length / MOST_MARKS) === 0)
      .map((flight) => (
        <button
          key={flight.launch.shell}
          type="button"
          tabIndex={-1}
          class={isDirectHit(flight) ? "hit" : "miss"}
          title={`${isDirectHit(flight) ? "Hit" : "Miss"}, fired at ${(flight.tick * TICK).toFixed(1)} s`}
          style={{ left: place(flight.end?.tick ?? 0) }}
          onClick={() => viewer.pick(flight)}
        />
      ));
  }, [shots]);
  return (
    <div class="timeline">
      <div class="marks">
        <i class="kept" style={{ width: place(playback.time) }} />
        {marks}
      </div>
      <input
        type="range"
        aria-label="Timeline"
        max={frames.ticks}
        value={Math.floor(playback.time)}
        onInput={({ currentTarget }) => {
          viewer.playback.paused = true;
          viewer.seek(currentTarget.valueAsNumber);
        }}
      />
    </div>
  );
}
