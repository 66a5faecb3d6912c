import type { JSX } from "preact";
import { count } from "../../../bench/scale/format.ts";
import { Legend } from "../../../ui/legend.tsx";
import { PlanReadout } from "../../../ui/plan-readout.tsx";
import { BENCH_LAYERS } from "./follower.ts";
import type { BenchState } from "./state.ts";

/** The plan of the gunner that is followed, and the overlay's switches. */
export function FollowPanel({ state }: { state: BenchState }): JSX.Element | null {
  const { follower, playback } = state;
  if (!playback || follower.tank < 0) return null;
  const plan = follower.planIn(playback);
  return (
    <>
      <section class="panel" aria-label="Followed gunner" data-followed={follower.tank}>
        <h3>
          Tank {count(follower.tank + 1)}, with {playback.scene.tanks[follower.tank].predictor}
        </h3>
        {plan ? <PlanReadout plan={plan} /> : <p class="status">Asking for its plan…</p>}
      </section>
      <Legend layers={BENCH_LAYERS} shown={follower.shownLayers} onToggle={(id) => follower.toggleLayer(id)} />
    </>
  );
}
