import "../../inspector/shots.css";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { tankLabel } from "../../../game/debrief/naming.ts";
import { TICK } from "../../../protocol/rules.ts";
import type { Flight } from "../../../replay/replay-frames.ts";
import { Inspector } from "../../inspector/inspector.tsx";
import type { ReplayViewer } from "./replay-viewer.ts";

/** Shots listed at a time: those round the moment on show. */
const PAGE = 200;

export function isDirectHit({ end }: Flight): boolean {
  if (!end) return false;
  const { target, struck, miss } = end.impact;
  return target < 0 ? struck === "shell" : miss === null;
}

function Picked({ viewer, flight }: { viewer: ReplayViewer; flight: Flight }): JSX.Element {
  const { scene } = viewer.frames;
  const { shooter, target, weapon } = flight.launch;
  const record = viewer.picked?.record;
  const aimedAt = scene.tanks[target] ? ` at ${target === scene.player ? "you" : tankLabel(scene, target)}` : "";
  return (
    <>
      <p class="quiet">
        {tankLabel(scene, shooter)} fired{aimedAt}, with the {weapon.name}.
      </p>
      {record ? (
        <Inspector record={record} onClose={() => viewer.resetView()} />
      ) : (
        <>
          <p class="status">
            Fired at {(flight.tick * TICK).toFixed(1)} s.{" "}
            {flight.end ? "It was aimed at no tank, so there is no miss to explain." : "It had not landed by the end."}
          </p>
          <button type="button" onClick={() => viewer.resetView()}>
            Back
          </button>
        </>
      )}
    </>
  );
}

/** Each shell's shot, from 1, and its place in that shot's burst. A burst is one shot, as in the results. */
function numbered(shots: Flight[]): { shot: number; shell: number }[] {
  const latest = new Map<number, { shot: number; shell: number }>();
  let count = 0;
  return shots.map(({ launch: { shooter, opensBurst } }) => {
    const burst = opensBurst ? undefined : latest.get(shooter);
    const number = burst ? { shot: burst.shot, shell: burst.shell + 1 } : { shot: ++count, shell: 1 };
    latest.set(shooter, number);
    return number;
  });
}

/** A chip for each shot, and the sandbox's inspector for the one that is picked. */
export function ShotList({ viewer, shots }: { viewer: ReplayViewer; shots: Flight[] }): JSX.Element {
  const { picked, playback } = viewer;
  const current = picked ? shots.indexOf(picked.flight) : shots.findLastIndex(({ tick }) => tick <= playback.time);
  const first = Math.floor(Math.max(0, current) / PAGE) * PAGE;
  const numbers = useMemo(() => numbered(shots), [shots]);
  const chips = useMemo(
    () => (
      <div class="chips">
        {shots.slice(first, first + PAGE).map((flight, index) => {
          const outcome = isDirectHit(flight) ? "hit" : "miss";
          const { shot, shell } = numbers[first + index];
          return (
            <button
              key={flight.launch.shell}
              type="button"
              class={outcome}
              aria-label={`Shot ${shot}${shell > 1 ? `, shell ${shell}` : ""}: ${outcome}`}
              aria-current={flight === picked?.flight}
              onClick={() => viewer.pick(flight)}
            >
              {shell > 1 ? "·" : shot}
            </button>
          );
        })}
      </div>
    ),
    [shots, first, picked],
  );
  if (shots.length === 0) return <p class="quiet">There were none.</p>;
  return (
    <>
      {chips}
      {picked ? (
        <Picked viewer={viewer} flight={picked.flight} />
      ) : (
        <p class="quiet">
          Pick a shot to see why it hit or missed. Those that were not direct hits are red.
          {numbers.some(({ shell }) => shell > 1) && " A dot is a later shell of a burst."}
          {shots.length > PAGE && ` These are ${PAGE} of ${shots.length} shells: move along the timeline for others.`}
        </p>
      )}
    </>
  );
}
