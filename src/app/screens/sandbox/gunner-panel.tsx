import type { JSX } from "preact";
import { WATCHED_GUNNERS } from "../../../protocol/frame.ts";
import { isHit } from "../../../protocol/shot-record.ts";
import { settingsOf } from "../../../sim/gunnery/aiming.ts";
import { Figures } from "../../../ui/figures.tsx";
import { PlanReadout } from "../../../ui/plan-readout.tsx";
import type { Playback } from "../../workers/playback.ts";
import { gunnerName } from "./names.ts";
import { solverAt } from "./settings/outline.ts";
import { Setting } from "./settings/setting.tsx";
import type { SandboxState } from "./state.ts";

function Readout({ state, playback }: { state: SandboxState; playback: Playback }): JSX.Element {
  const { gunner } = state.viewer;
  const { plans, tally, tick } = playback.snapshot.frame;
  const scoreOf = (tank: number): [string, string] => {
    const shots = state.shotsOf(tank);
    return [gunnerName(state.scenario, tank), `${shots.filter(isHit).length} of ${shots.length}`];
  };
  const error = tally.maxArcError;
  return (
    <>
      {tick > 0 ? <PlanReadout plan={plans.find(({ tank }) => tank === gunner)} /> : <p class="status">Not started</p>}
      <h3>{state.gunners.length < WATCHED_GUNNERS ? "All gunners" : "Watched gunners"}</h3>
      <Figures
        of={{
          ...Object.fromEntries(state.gunners.length > 1 ? state.gunners.map(scoreOf) : []),
          "Furthest from a planned arc": error < 1 ? `${(1000 * error).toFixed(1)} mm` : `${error.toFixed(1)} m`,
        }}
      />
    </>
  );
}

/** The few settings that matter most, and what the gunner makes of them. */
export function GunnerPanel({ state }: { state: SandboxState }): JSX.Element | null {
  const { gunner, playback } = state.viewer;
  const solver = solverAt(state.scenario, gunner);
  if (!playback || !solver) return null;
  return (
    <>
      {["predictor", "solver", ...settingsOf(solver)].map((name) => (
        <Setting key={name} state={state} path={["tanks", gunner, "gunner", name]} />
      ))}
      <Readout state={state} playback={playback} />
    </>
  );
}
