import type { JSX } from "preact";
import { solverNames } from "../../ballistics/solvers.ts";
import { PREDICTOR_NAMES } from "../../gunnery/predictors/registry.ts";
import { Choice, named } from "../../ui/choice.tsx";
import { PlanReadout } from "../../ui/plan-readout.tsx";
import type { SandboxState } from "./state.ts";

export function GunnerPanel({ state }: { state: SandboxState }): JSX.Element | null {
  const { scenario, gunners, gunner, playback } = state;
  const settings = scenario.tanks[gunner]?.gunner;
  if (!playback) return null;
  const { plans, tally } = playback.moment.frame;
  const landed = tally.hits + tally.misses;
  return (
    <>
      {settings && (
        <details class="panel" open>
          <summary>Gunner</summary>
          {gunners.length > 1 && (
            <Choice
              label="Follow"
              value={String(gunner)}
              options={gunners.map((tank) => ({
                value: String(tank),
                name: `${scenario.tanks[tank].team} ${tank + 1}, ${scenario.tanks[tank].gunner?.predictor}`,
              }))}
              onChange={(tank) => {
                state.gunner = Number(tank);
              }}
            />
          )}
          <Choice
            label="Predictor"
            value={settings.predictor}
            options={named(PREDICTOR_NAMES)}
            onChange={(predictor) => state.changeGunner({ predictor })}
          />
          <Choice
            label="Solver"
            value={settings.solver}
            options={named(solverNames())}
            onChange={(solver) => state.changeGunner({ solver })}
          />
          {(settings.solver === "exact" || settings.solver === "drag") && (
            <Choice
              label="Arc"
              value={settings.arc}
              options={named(["low", "high", "auto"] as const)}
              onChange={(arc) => state.changeGunner({ arc })}
            />
          )}
          <PlanReadout plan={plans.find(({ tank }) => tank === gunner)} />
        </details>
      )}
      <details class="panel" open>
        <summary>All shots</summary>
        <dl>
          <dt>Direct hits</dt>
          <dd data-hits={tally.hits}>
            {tally.hits} of {landed}
            {landed > 0 && ` (${Math.round((100 * tally.hits) / landed)}%)`}
          </dd>
          <dt title="The furthest that Havok has taken a shell from its planned arc">Worst arc error</dt>
          <dd>
            {tally.maxArcError < 1
              ? `${(1000 * tally.maxArcError).toFixed(1)} mm`
              : `${tally.maxArcError.toFixed(1)} m`}
          </dd>
        </dl>
      </details>
    </>
  );
}
