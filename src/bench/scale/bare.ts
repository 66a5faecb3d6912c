import { positionAt, type Solution } from "../../ballistics/index.ts";
import { quat } from "../../math/quat.ts";
import { vec3 } from "../../math/vec3.ts";
import { TICK } from "../../protocol/rules.ts";
import type { Havok } from "../../sim/physics/havok.ts";
import { HullBodies, hullLayoutOf } from "../../sim/physics/hull-bodies.ts";
import { ShellBodies } from "../../sim/physics/shell-bodies.ts";
import { Unsent } from "../../sim/state/drive.ts";
import { positionOf, rotationOf } from "../../sim/state/motion.ts";
import { flyingShells, shellAge, shellVelocity } from "../../sim/state/shells.ts";
import type { SimState } from "../../sim/state/state.ts";
import { sendChanges } from "../../sim/systems/drive-hulls.ts";

const vector = vec3();
const rotation = quat();

/** The floor: the sim's two moving worlds, with a battle's hulls and shells and nothing else. Each shell flies one arc over and over. */
export class BareWorld {
  private readonly hulls: HullBodies;
  private readonly shells: ShellBodies;
  private readonly flights: { plan: Solution; age: number }[];

  constructor(
    havok: Havok,
    private readonly state: SimState,
  ) {
    const { units, shells, settings } = state;
    this.hulls = new HullBodies(havok, hullLayoutOf(state));
    for (const unit of units.order)
      this.hulls.add(unit, positionOf(units, unit, vector), rotationOf(units, unit, rotation));
    this.shells = new ShellBodies(havok, settings.world.gravity);
    this.flights = flyingShells(shells).map((shell, slot) => {
      const { plan } = shell;
      const age = shellAge(shells, shell);
      this.shells.launch(slot, positionAt(plan, age * TICK, vector), shellVelocity(shells, shell), plan.gravity);
      return { plan, age };
    });
  }

  /** Puts each hull where the battle has it. With no drivers they would soon run into each other, and cost more. */
  catchUp(): void {
    const { units, drive } = this.state;
    for (const unit of units.order)
      this.hulls.place(unit, positionOf(units, unit, vector), rotationOf(units, unit, rotation));
    const unsent = new Uint8Array(units.count).fill(Unsent.velocity | Unsent.spin);
    sendChanges(this.hulls, units.order, { ...drive, unsent });
    // These steps take in the moves, and are not counted.
    for (let step = 0; step < 2; step++) this.step();
  }

  /** Gives the milliseconds that Havok's steps took, and nothing else. */
  step(): number {
    const { hulls, shells } = this;
    for (const [slot, flight] of this.flights.entries()) {
      if (++flight.age * TICK < flight.plan.time) continue;
      flight.age = 0;
      shells.launch(slot, flight.plan.start, flight.plan.velocity, flight.plan.gravity);
    }
    const start = performance.now();
    hulls.step();
    shells.step();
    return performance.now() - start;
  }
}
