import { norm } from "../../math/scalar.ts";
import { vec3 } from "../../math/vec3.ts";
import type { Sim } from "../../sim/sim.ts";
import { velocityOf } from "../../sim/state/motion.ts";

/** Shots that have landed, and those of them at a target that held its course while they flew. */
export type Marks = { shots: number; hits: number; steadyShots: number; steadyHits: number };

/** m/s. A target whose level velocity changed by less than this, from the launch to the end, held its course. */
const STEADY = 0.1;

const velocity = vec3();

export function noMarks(): Marks {
  return { shots: 0, hits: 0, steadyShots: 0, steadyHits: 0 };
}

/** Looks on after each tick, and marks the shots that end. */
export class Marker {
  marks = noMarks();
  /** By shell: its target's velocity at the launch. */
  private readonly courses = new Map<number, [x: number, z: number]>();

  observe({ state: { events, units } }: Sim): void {
    const { marks, courses } = this;
    for (const event of events) {
      if (event.kind !== "launch" && event.kind !== "impact") continue;
      const { x, z } = velocityOf(units, event.target, velocity);
      if (event.kind === "launch") {
        courses.set(event.shell, [x, z]);
        continue;
      }
      const [wasX, wasZ] = courses.get(event.shell) ?? [Infinity, Infinity];
      courses.delete(event.shell);
      const hit = Number(event.miss === null);
      marks.shots++;
      marks.hits += hit;
      if (norm(x - wasX, z - wasZ) >= STEADY) continue;
      marks.steadyShots++;
      marks.steadyHits += hit;
    }
  }
}
