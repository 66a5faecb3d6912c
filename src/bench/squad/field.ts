import { createRandom, type Random } from "../../math/random.ts";
import { distance, set, type Vec3, vec3 } from "../../math/vec3.ts";

// A tower defence with no engine: winding roads, creeps that walk them, and a judge of shots.

export const GRAVITY = 9.81;

/** `isMortar` lobs at exactly `speed`. A gun adds lift to its speed. */
export type Tower = {
  position: Vec3;
  isMortar: boolean;
  speed: number;
  reload: number;
  maxRange: number;
  turnRate: number;
};

/** Metres between a road's corners, and between roads. */
const LEG = 25;
const ROAD_SPACING = 110;
/** For each road. Every fourth tower is a mortar. */
const LEGS = 25;
const CREEPS = 625;
const TOWERS = 50;

const GUN = { isMortar: false, speed: 30, reload: 0.5, maxRange: 22, turnRate: 240 };
const MORTAR = { isMortar: true, speed: 20, reload: 2, maxRange: 24, turnRate: 120 };

export class Creep {
  readonly position: Vec3 = vec3();
  readonly radius = 0.5;

  /** `progress` is in metres along the road, and `speed` in m/s. */
  constructor(
    readonly id: number,
    readonly road: Vec3[],
    readonly speed: number,
    public progress: number,
  ) {
    this.placeAfter(0, this.position);
  }

  /** Past the road's end, it walks straight on. */
  placeAfter(seconds: number, out: Vec3): Vec3 {
    const legs = (this.progress + this.speed * seconds) / LEG;
    const leg = Math.min(Math.floor(legs), LEGS - 1);
    const from = this.road[leg];
    const to = this.road[leg + 1];
    return set(out, from.x + (to.x - from.x) * (legs - leg), this.radius, from.z + (to.z - from.z) * (legs - leg));
  }
}

/** A creep that tells gunners where it is going. */
class GuidedCreep extends Creep {
  path(seconds: number, out: Vec3): Vec3 {
    return this.placeAfter(seconds, out);
  }
}

export class TowerField {
  readonly creeps: Creep[] = [];
  readonly towers: Tower[] = [];
  /** Metres: no road or tower reaches this far along x or z from the corner at the origin. */
  readonly size: number;
  private readonly random: Random = createRandom(1);
  private readonly byId = new Map<number, Creep>();
  private spawned = 0;

  constructor(
    roads: number,
    private readonly givesPaths: boolean,
  ) {
    const { random } = this;
    const length = LEG * LEGS + ROAD_SPACING;
    const columns = Math.ceil(Math.sqrt((roads * ROAD_SPACING) / length));
    this.size = Math.max(columns * length, Math.ceil(roads / columns) * ROAD_SPACING) + ROAD_SPACING;
    for (let index = 0; index < roads; index++) {
      const road = [vec3(50 + (index % columns) * length, 0, 70 + Math.floor(index / columns) * ROAD_SPACING)];
      for (let leg = 0; leg < LEGS; leg++) {
        const { x, z } = road[leg];
        road.push(leg % 2 ? vec3(x, 0, z + (leg % 4 === 1 ? LEG : -LEG)) : vec3(x + LEG, 0, z));
      }
      for (let count = 0; count < CREEPS; count++) this.creeps.push(this.spawn(road, random.between(0, LEG * LEGS)));
      for (let count = 0; count < TOWERS; count++) {
        const position = new Creep(-1, road, 0, ((count + 0.5) / TOWERS) * LEG * LEGS).position;
        set(position, position.x + random.between(3, 8), 3, position.z + random.between(3, 8) * (count % 2 ? 1 : -1));
        this.towers.push({ position, ...(this.towers.length % 4 === 3 ? MORTAR : GUN) });
      }
    }
  }

  /** A creep that leaves is replaced by a new one at the start of its road. */
  advance(dt: number): void {
    const { creeps } = this;
    for (let index = 0; index < creeps.length; index++) {
      const creep = creeps[index];
      creep.progress += creep.speed * dt;
      creep.placeAfter(0, creep.position);
      if (creep.progress > LEG * LEGS && this.byId.delete(creep.id)) creeps[index] = this.spawn(creep.road, 0);
    }
  }

  creepNamed(id: number): Creep | undefined {
    return this.byId.get(id);
  }

  private spawn(road: Vec3[], progress: number): Creep {
    const creep = new (this.givesPaths ? GuidedCreep : Creep)(
      this.spawned++,
      road,
      this.random.between(3, 5),
      progress,
    );
    this.byId.set(creep.id, creep);
    return creep;
  }
}

/** Whether a shell that leaves now meets a creep before the ground, by a flight of the judge's own. */
export function hits(start: Vec3, velocity: Vec3, creep: Creep): boolean {
  const [shell, centre] = [vec3(), vec3()];
  const step = creep.radius / 100;
  for (let time = 0; shell.y >= 0; ) {
    const { x, y, z } = velocity;
    set(shell, start.x + x * time, start.y + (y - (GRAVITY * time) / 2) * time, start.z + z * time);
    const gap = distance(shell, creep.placeAfter(time, centre)) - creep.radius;
    if (gap <= 0) return true;
    // Nothing here closes at 50 m/s.
    time += Math.max(step, gap / 50);
  }
  return false;
}
