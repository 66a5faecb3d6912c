import { HOLD_REASONS, type HoldReason } from "../../gunner/hold.ts";
import type { TankReport } from "../../runner/api.ts";
import { tankName } from "../../scenario/names.ts";
import type { Scenario } from "../../scenario/schema.ts";
import { aimingOf } from "../../sim/gunnery/aiming.ts";
import type { Sim } from "../../sim/sim.ts";

/** A crowd's other gunners are left to `--json`. */
const MOST_LINES = 20;

/** How each gunner did, for a person to read. */
export class Scorecard {
  private readonly holds = new Map<number, HoldReason | null>();

  constructor(private readonly scenario: Scenario) {}

  /** Gives the function to call after each tick. It notes why each gunner was holding fire when time ran out. */
  watch(sim: Sim): () => void {
    return () => {
      if (sim.tick % 60 !== 1 && sim.tick !== sim.state.lastFiringTick) return;
      for (const gunner of sim.gunnery.gunners)
        if (gunner && gunner.control.hold !== "cease-fire") this.holds.set(gunner.tank, gunner.control.hold);
    };
  }

  /** A gunner that never fired is given with its last reason. In a crowd, those that fired come first. */
  describe(tanks: TankReport[]): string[] {
    const { scenario } = this;
    const gunners = scenario.tanks.flatMap(({ gunner }, tank) => (gunner ? [{ tank, gunner }] : []));
    const left = gunners.length - MOST_LINES;
    if (left > 0) gunners.sort((a, b) => Math.sign(tanks[b.tank].shots) - Math.sign(tanks[a.tank].shots));
    const lines = gunners.slice(0, MOST_LINES).map(({ tank, gunner }) => {
      const { shots, hits } = tanks[tank];
      const hold = this.holds.get(tank);
      const outcome = shots > 0 || !hold ? `${hits} of ${shots} hit` : `held fire. ${HOLD_REASONS[hold]}`;
      return `${tankName(scenario, tank)}, ${gunner.predictor}, ${aimingOf(gunner, scenario.world.drag).solver}: ${outcome}`;
    });
    return left > 0 ? [...lines, `and ${left} more, which --json lists`] : lines;
  }
}
