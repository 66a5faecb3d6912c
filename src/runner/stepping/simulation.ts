import { InputError } from "../../io/error.ts";
import type { Surroundings } from "../../sim/drivers/driver.ts";
import type { Sim } from "../../sim/sim.ts";
import type { SimOptions, Simulation } from "../api.ts";
import { reportOf, watchShots } from "../run.ts";
import type { StandingOrders } from "./orders.ts";
import { tankStateOf } from "./tank-state.ts";

type Run = { sim: Sim; orders: StandingOrders; afterTick?(): void; surroundings?: Surroundings[] };

/** Havok's instance is the run's own, so to drop the run frees all of it. Nothing else here may hold on to it. */
function handleOf(run: Run | undefined): Simulation {
  /** It stays set if a user's code throws, which leaves a tick half done. */
  let isStepping = false;
  function live(): Run {
    if (!run) throw new InputError("The sim has been disposed of");
    return run;
  }
  return {
    get done() {
      return run?.sim.hash !== null;
    },
    get tanks() {
      const own = live();
      const { sim } = own;
      own.surroundings ??= sim.drivers.map((_, unit) => sim.senses.surroundingsOf(unit));
      return own.surroundings.map((surroundings, unit) => tankStateOf(sim, unit, surroundings));
    },
    step(given) {
      const { sim, orders, afterTick } = live();
      if (isStepping)
        throw new InputError("The sim cannot step: its last step threw an error, or is the caller of this one");
      if (sim.hash !== null) throw new InputError("The run is over; step only while sim.done is false");
      if (given !== undefined) orders.give(given);
      isStepping = true;
      sim.step();
      afterTick?.();
      isStepping = false;
    },
    report: () => reportOf(live().sim),
    dispose() {
      run = undefined;
    },
  };
}

/** What a user holds of a sim. */
export function simulationOf(sim: Sim, orders: StandingOrders, onShot: SimOptions["onShot"]): Simulation {
  return handleOf({ sim, orders, afterTick: onShot && watchShots(sim, onShot) });
}
