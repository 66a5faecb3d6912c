import "../../../inspector/shots.css";
import type { JSX } from "preact";
import { toCsv } from "../../../../io/csv.ts";
import { isHit } from "../../../../protocol/shot-record.ts";
import { shotReportOf, shotRows } from "../../../../runner/shots.ts";
import { Inspector } from "../../../inspector/inspector.tsx";
import { SaveButton } from "../../../jobs/job-progress.tsx";
import type { SandboxState } from "../state.ts";
import { Pattern } from "./pattern.tsx";

export function ShotsPanel({ state }: { state: SandboxState }): JSX.Element {
  const { shots, picked, scenario } = state;
  // A miss from an evaluation was not fired in this scene, and leads back to where it was picked.
  const { inspected } = state.evaluator;
  if (inspected?.scenario === scenario)
    return (
      <div class="evaluated">
        {picked ? (
          <Inspector
            record={picked}
            recordedAt={inspected.time}
            onClose={() => Object.assign(state, { tab: "evaluate" })}
          />
        ) : (
          <button type="button" onClick={() => state.pick(inspected.record)}>
            Show the miss again
          </button>
        )}
      </div>
    );
  if (shots.length === 0) return <p class="quiet">Each shot is listed here once it has landed.</p>;
  return (
    <>
      <div class="chips">
        {shots.map((record, index) => (
          <button
            key={record.tick}
            type="button"
            class={isHit(record) ? "hit" : "miss"}
            aria-label={`Shot ${index + 1}: ${isHit(record) ? "hit" : "miss"}`}
            aria-current={record === picked}
            onClick={() => state.pick(record)}
          >
            {index + 1}
          </button>
        ))}
      </div>
      {picked ? (
        <Inspector record={picked} onClose={() => Object.assign(state, { picked: undefined })} />
      ) : (
        <>
          <p class="quiet">Pick a shot, here or on the timeline, to see why it hit or missed. Misses are red.</p>
          <Pattern state={state} />
          <SaveButton file="shots.csv" text={() => toCsv(shotRows(scenario, undefined, shots.map(shotReportOf)))} />
        </>
      )}
    </>
  );
}
