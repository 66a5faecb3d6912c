import type { JSX } from "preact";
import { Figures } from "../../ui/figures.tsx";
import { PlanReadout } from "../../ui/plan-readout.tsx";
import { Setting } from "./settings/setting.tsx";
import type { SandboxState } from "./state.ts";

/** The few settings that matter most, and what the gunner makes of them. */
export function GunnerPanel({ state }: { state: SandboxState }): JSX.Element | null {
  const { gunner, playback } = state.viewer;
  const solver = state.scenario.tanks[gunner]?.gunner?.solver;
  if (!playback || !solver) return null;
  const { plans, tally } = playback.moment.frame;
  const bySolver = {
    compensated: ["speed"],
    exact: ["arc", "speed"],
    drag: ["arc", "speed"],
    apex: ["speed", "maxApex"],
    timed: ["time"],
  };
  const error = tally.maxArcError;
  return (
    <>
      {["predictor", "solver", ...bySolver[solver]].map((name) => (
        <Setting key={name} state={state} path={["tanks", gunner, "gunner", name]} />
      ))}
      <PlanReadout plan={plans.find(({ tank }) => tank === gunner)} />
      <h3>All gunners</h3>
      <Figures
        of={{
          "Direct hits": `${tally.hits} of ${tally.hits + tally.misses}`,
          "Furthest from a planned arc": error < 1 ? `${(1000 * error).toFixed(1)} mm` : `${error.toFixed(1)} m`,
        }}
      />
    </>
  );
}
