import type { Vec3 } from "../../math/vec3.ts";
import type { Defence } from "./defences.ts";
import { type Creep, hits, type Tower, TowerField } from "./field.ts";

const DT = 1 / 60;

export type Score = { shots: number; hits: number };

/** One way of aiming, on a field of its own. Only the aiming is timed. */
export class Contestant {
  readonly guns: Score = { shots: 0, hits: 0 };
  readonly mortars: Score = { shots: 0, hits: 0 };
  private readonly field: TowerField;
  private readonly defence: Defence;
  private readonly angles: Float64Array;

  constructor(roads: number, givesPaths: boolean, create: (field: TowerField) => Defence) {
    this.field = new TowerField(roads, givesPaths);
    this.defence = create(this.field);
    this.angles = new Float64Array(2 * this.field.towers.length);
  }

  /** Plays some frames, and gives the mean milliseconds of aiming in one. Shots are scored only if they `count`. */
  play(frames: number, count = true): number {
    const { field, defence, angles } = this;
    const fired: [Tower, Vec3, Vec3, number][] = [];
    const fire = (...shot: (typeof fired)[number]): void => void fired.push(shot);
    let spent = 0;
    for (let frame = 0; frame < frames; frame++) {
      field.advance(DT);
      const start = performance.now();
      defence(DT, angles, fire);
      spent += performance.now() - start;
      for (const [tower, from, velocity, id] of fired.splice(0)) {
        if (!count) break;
        const score = tower.isMortar ? this.mortars : this.guns;
        score.shots++;
        score.hits += Number(hits(from, velocity, field.creepNamed(id) as Creep));
      }
    }
    return spent / frames;
  }
}
