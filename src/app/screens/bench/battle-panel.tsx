import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { solverNames } from "../../../ballistics/solvers/registry.ts";
import { count } from "../../../bench/scale/format.ts";
import { BATTLES, FEWEST_GUNNERS, MOST_GUNNERS, TERRAINS } from "../../../bench/scale/scene.ts";
import { BODY_KINDS } from "../../../sim/settings.ts";
import { PREDICTOR_NAMES } from "../../../tracking/predictors/registry.ts";
import { Choice, named } from "../../../ui/choice.tsx";
import { NumberField } from "../../../ui/number-field.tsx";
import type { BenchState } from "./state.ts";

/** The slider's stops, which are closer together where counts are small. */
const COUNTS = [
  100, 250, 500, 750, 1000, 1500, 2000, 2500, 3000, 4000, 5000, 6000, 7500, 10_000, 12_500, 15_000, 20_000,
];

const BODY_MEANINGS = {
  dynamic: "The game's physics: tanks rest on the ground and can ram each other.",
  keyframed: "Havok moves the tanks and shells hit them, but they touch nothing else.",
};

export function BattlePanel({ state }: { state: BenchState }): JSX.Element {
  const { load } = state;
  // A battle is started only when the slider is let go.
  const [dragged, setDragged] = useState<number | undefined>(undefined);
  const gunners = dragged ?? load.gunners;
  return (
    <section class="panel" aria-label="Settings">
      <header class="row">
        <h2>Bench</h2>
        <a href="#/range">Firing range</a>
        <a href="#/">Back</a>
      </header>
      <p class="quiet">Every tank picks its own target 160–250 m away and fires a real shell every 3 s.</p>
      <fieldset disabled={state.measuring?.isRunning}>
        <div class="gunners">
          <NumberField
            label="Gunners"
            value={gunners}
            least={FEWEST_GUNNERS}
            most={MOST_GUNNERS}
            onChange={(typed) => state.change({ gunners: Math.round(typed) })}
          />
          <input
            type="range"
            aria-label="Gunners, in steps"
            aria-valuetext={count(gunners)}
            max={COUNTS.length - 1}
            value={Math.max(
              0,
              COUNTS.findLastIndex((stop) => stop <= gunners),
            )}
            onInput={({ currentTarget }) => setDragged(COUNTS[currentTarget.valueAsNumber])}
            onChange={({ currentTarget }) => {
              state.change({ gunners: COUNTS[currentTarget.valueAsNumber] });
              setDragged(undefined);
            }}
          />
        </div>
        <Choice
          label="Battle"
          value={load.battle}
          options={named(BATTLES)}
          onChange={(battle) => state.change(battle === "mixed" ? { battle, terrain: "hills" } : { battle })}
        />
        {load.battle === "mixed" && (
          <p class="quiet">The nearest to a game: a quarter learn with auto, a fifth dodge, and a tenth fly.</p>
        )}
        <Choice
          label="Bodies"
          value={load.bodies}
          options={named(BODY_KINDS)}
          onChange={(bodies) => state.change({ bodies })}
        />
        <p class="quiet">{BODY_MEANINGS[load.bodies]}</p>
        <Choice
          label="Predictor"
          value={load.predictor}
          options={named(PREDICTOR_NAMES)}
          onChange={(predictor) => state.change({ predictor })}
        />
        <Choice
          label="Solver"
          value={load.solver}
          options={named(solverNames())}
          onChange={(solver) => state.change({ solver })}
        />
        <Choice
          label="Terrain"
          value={load.terrain}
          options={named(TERRAINS)}
          onChange={(terrain) => state.change({ terrain })}
        />
      </fieldset>
    </section>
  );
}
