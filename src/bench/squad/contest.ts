import type { PredictorName } from "../../gunner/index.ts";
import type { Vec3 } from "../../math/vec3.ts";
import { median } from "../../runner/statistics.ts";
import { byHand, bySquad, type Defence } from "./defences.ts";
import { type Creep, hits, type Tower, TowerField } from "./field.ts";

const DT = 1 / 60;

/** Frames before the timing starts, and in each turn. */
const WARM_UP = 1200;
const TURN = 60;
/** For each 200 towers. */
const ROADS = 4;

/** The squad is given the creeps' paths, or else uses a predictor. */
export type ContestKind = "path" | PredictorName;
export type Score = { shots: number; hits: number };
/** `frameMs` is the mean time of aiming in a frame. */
export type Showing = { guns: Score; mortars: Score; frameMs: number };
/** `medianRatio` is of the squad's time to the hand's, turn by turn. `bytes` is what the squad and its field hold. */
export type Contest = { hand: Showing; squad: Showing; medianRatio: number; bytes: number };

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

/** The squad and the hand-written turret take turns of a second, on fields of `size` times 200 towers. */
export function runContest(
  size: number,
  kind: ContestKind,
  seconds: number,
  onlooker: { progress?(fraction: number): void; bytes?(): number },
): Contest {
  let frames = 0;
  const takeTurn = (contestant: Contestant, count = true): number => {
    frames += TURN;
    onlooker.progress?.(frames / (2 * (WARM_UP + seconds * TURN)));
    return contestant.play(TURN, count);
  };
  const warmedUp = (create: (field: TowerField) => Defence): Contestant => {
    const contestant = new Contestant(ROADS * size, kind === "path", create);
    for (let frame = 0; frame < WARM_UP; frame += TURN) takeTurn(contestant, false);
    return contestant;
  };
  const byHands = warmedUp(byHand);
  const before = onlooker.bytes?.() ?? 0;
  const sides = [byHands, warmedUp((field) => bySquad(field, kind === "path" ? "linear" : kind))];
  const turns = Array.from({ length: seconds }, () => sides.map((side) => takeTurn(side)));
  const bytes = (onlooker.bytes?.() ?? 0) - before;
  const [hand, squad] = sides.map(({ guns, mortars }, side) => ({
    guns,
    mortars,
    frameMs: turns.reduce((sum, turn) => sum + turn[side], 0) / seconds,
  }));
  return { hand, squad, medianRatio: median(turns.map(([handMs, squadMs]) => squadMs / handMs)), bytes };
}
