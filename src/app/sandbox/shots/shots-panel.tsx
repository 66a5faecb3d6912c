import "./shots.css";
import type { JSX } from "preact";
import { isHit } from "../../../protocol/shot-record.ts";
import { outcomeOf } from "../../../runner/comparison.ts";
import { toCsv } from "../../../runner/csv.ts";
import { download } from "../../download.ts";
import { shotRows } from "../compare/rows.ts";
import type { SandboxState } from "../state.ts";
import { Inspector } from "./inspector.tsx";
import { Pattern } from "./pattern.tsx";

export function ShotsPanel({ state }: { state: SandboxState }): JSX.Element {
  const { shots, picked, scenario } = state;
  if (shots.length === 0) return <p class="quiet">Each shot is listed here once it has landed.</p>;
  const outcomes = shots.map(outcomeOf);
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
          <Pattern shots={shots} />
          <button
            type="button"
            onClick={() =>
              download("shots.csv", toCsv(shotRows(scenario, `tank ${state.viewer.gunner + 1}`, outcomes)))
            }
          >
            Save CSV
          </button>
        </>
      )}
    </>
  );
}
