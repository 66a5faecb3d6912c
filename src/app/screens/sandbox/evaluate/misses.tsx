import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { InspectedShot } from "../../../../runner/evaluate/inspect.ts";
import { nameAt } from "../../../../runner/evaluate/queues.ts";
import type { TalliedResult } from "../../../../runner/evaluate/tally.ts";
import { FaultText } from "../../../../ui/notice.tsx";
import { Segments } from "../../../../ui/segments.tsx";
import type { SandboxState } from "../state.ts";
import type { Answer, Evaluator } from "./evaluator.ts";

const PAGE = 24;
const ORDERS = ["widest", "earliest"] as const;

type Miss = { queue: number; time: number; metres: number };

function missesOf({ shots }: TalliedResult, order: Evaluator["missOrder"]): Miss[] {
  const misses = shots.flatMap(({ time, miss }, queue) =>
    [...miss].flatMap((metres, shot) => (metres > 0 ? { queue, time: time[shot], metres } : [])),
  );
  return order === "widest" ? misses.sort((a, b) => b.metres - a.metres) : misses;
}

/** Opens the motion around a shot as a scene, and picks the shot once that has run up to it. */
function show(state: SandboxState, shot: InspectedShot): void {
  const { evaluator, viewer, work } = state;
  // One miss replaces another, so that they do not crowd out the user's earlier scenes.
  if (state.scenario === evaluator.inspected?.scenario) work.edit(shot.scenario);
  else work.open(shot.scenario);
  evaluator.inspected = shot;
  state.run("new", shot.record.endTick);
  const pickWhenThere = (): void => {
    if (state.scenario !== shot.scenario) return;
    if (viewer.isStarting) requestAnimationFrame(pickWhenThere);
    else state.pick(shot.record);
  };
  pickWhenThere();
}

type Props = { state: SandboxState; answer: Answer; cell: TalliedResult };

export function Misses({ state, answer: { question, queues, own }, cell }: Props): JSX.Element {
  const { evaluator } = state;
  const { missOrder: order, missPage: page, inspection } = evaluator;
  const misses = useMemo(() => missesOf(cell, order), [cell, order]);
  const { setup, entrants } = question;
  const { predictor: name, speed } = cell.result;
  const turn = (to: number): void => void Object.assign(evaluator, { missPage: to });

  function open({ queue, time, metres }: Miss): void {
    const predictor = entrants.find((entrant) => entrant.name === name)?.predictor ?? "auto";
    evaluator.inspect({ queues: [queues[queue]], setup, predictor, speed }, { time, miss: metres }, own, (shot) =>
      show(state, shot),
    );
  }

  if (misses.length === 0)
    return (
      <h3>
        No misses by {name} at {speed} m/s
      </h3>
    );
  const last = Math.min(misses.length, (page + 1) * PAGE);
  return (
    <section aria-label="Misses">
      <h3>
        Misses by {name} at {speed} m/s: pick one to inspect it
      </h3>
      <div class="row pages">
        <Segments
          label="Order"
          values={ORDERS}
          value={order}
          onChange={(missOrder) => Object.assign(evaluator, { missOrder, missPage: 0 })}
        />
        <span class="quiet">
          {inspection?.isRunning ? "Finding that shot…" : `${page * PAGE + 1} to ${last} of ${misses.length}`}
        </span>
        <button type="button" disabled={page === 0} onClick={() => turn(page - 1)}>
          Previous
        </button>
        <button type="button" disabled={last === misses.length} onClick={() => turn(page + 1)}>
          Next
        </button>
      </div>
      <FaultText text={inspection?.fault?.message} />
      <div class="misses">
        {misses.slice(page * PAGE, last).map((miss) => (
          <button
            key={`${miss.queue} ${miss.time}`}
            type="button"
            title={nameAt(queues[miss.queue], miss.time)}
            onClick={() => open(miss)}
          >
            <b>{miss.metres.toFixed(miss.metres < 1 ? 2 : 1)} m</b>{" "}
            <span class="quiet">at {miss.time.toFixed(1)} s</span>
          </button>
        ))}
      </div>
    </section>
  );
}
