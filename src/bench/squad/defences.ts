import { createGunner, createSquad, type PredictorName } from "../../gunner/index.ts";
import { clamp } from "../../math/scalar.ts";
import { clone, type Vec3, vec3 } from "../../math/vec3.ts";
import { type Creep, GRAVITY, type Tower, type TowerField } from "./field.ts";

/** One frame's aiming for every tower. It writes each one's yaw and elevation to `angles`, and calls `fire` for each shot. */
export type Defence = (
  dt: number,
  angles: Float64Array,
  fire: (tower: Tower, start: Vec3, velocity: Vec3, id: number) => void,
) => void;

export function bySquad({ towers, creeps }: TowerField, predictor: PredictorName): Defence {
  const squad = createSquad();
  const priority = (creep: Creep): number => creep.progress;
  const gunners = towers.map(({ isMortar, ...gun }) =>
    createGunner({ ...gun, ...(isMortar && { arc: "high", splashRadius: 2 }), squad, predictor, priority }),
  );
  const towerOf = new Map(gunners.map((gunner, index) => [gunner, towers[index]]));
  return (dt, angles, fire) => {
    for (const shot of squad.update(dt, { targets: creeps }))
      fire(towerOf.get(shot.gunner) as Tower, shot.start, shot.velocity, shot.target);
    for (let index = 0; index < gunners.length; index++) {
      const { yaw, elevation } = gunners[index].aim;
      angles[2 * index] = yaw;
      angles[2 * index + 1] = elevation;
    }
  };
}

const CELL = 12;
const DEGREES = 180 / Math.PI;

/** What a programmer would write: a grid, the first creep in range, five rounds of lead along its path, and a turning rate. */
export function byHand({ towers, creeps, size }: TowerField): Defence {
  const side = Math.ceil(size / CELL);
  const heads = new Int32Array(side * side);
  const next = new Int32Array(creeps.length);
  const reloads = new Float64Array(towers.length);
  const point = vec3();
  const cellOf = (metres: number): number => clamp(Math.floor(metres / CELL), 0, side - 1);

  function firstInRange({ position: { x, y, z }, maxRange }: Tower): Creep | undefined {
    let first: Creep | undefined;
    for (let column = cellOf(x - maxRange); column <= cellOf(x + maxRange); column++) {
      for (let row = cellOf(z - maxRange); row <= cellOf(z + maxRange); row++) {
        for (let index = heads[column * side + row]; index >= 0; index = next[index]) {
          const creep = creeps[index];
          if (first && creep.progress <= first.progress) continue;
          const { position } = creep;
          if ((position.x - x) ** 2 + (position.y - y) ** 2 + (position.z - z) ** 2 <= maxRange * maxRange)
            first = creep;
        }
      }
    }
    return first;
  }

  /** Leaves the way to the intercept in `point`, and gives the seconds of flight. */
  function lead({ position, speed, isMortar }: Tower, creep: Creep): number {
    let time = 0;
    for (let round = 0; round < 5; round++) {
      creep.placeAfter(time, point);
      point.x -= position.x;
      point.y -= position.y;
      point.z -= position.z;
      const squared = point.x * point.x + point.y * point.y + point.z * point.z;
      const lift = speed * speed - GRAVITY * point.y;
      time = isMortar
        ? Math.sqrt(2 * (lift + Math.sqrt(lift * lift - GRAVITY * GRAVITY * squared))) / GRAVITY
        : Math.sqrt(squared) / speed;
      if (Number.isNaN(time)) break;
    }
    return time;
  }

  return (dt, angles, fire) => {
    heads.fill(-1);
    for (let index = 0; index < creeps.length; index++) {
      const { x, z } = creeps[index].position;
      const cell = cellOf(x) * side + cellOf(z);
      next[index] = heads[cell];
      heads[cell] = index;
    }
    for (let index = 0; index < towers.length; index++) {
      const tower = towers[index];
      reloads[index] -= dt;
      const creep = firstInRange(tower);
      const time = creep ? lead(tower, creep) : 0;
      if (!(creep && time > 0)) continue;
      point.x /= time;
      point.y = point.y / time + (GRAVITY * time) / 2;
      point.z /= time;
      const across = Math.atan2(point.x, point.z) * DEGREES - angles[2 * index];
      const yaw = across - 360 * Math.round(across / 360);
      const elevation =
        Math.atan2(point.y, Math.sqrt(point.x * point.x + point.z * point.z)) * DEGREES - angles[2 * index + 1];
      const step = tower.turnRate * dt;
      angles[2 * index] += clamp(yaw, -step, step);
      angles[2 * index + 1] += clamp(elevation, -step, step);
      if (reloads[index] > 1e-6 || Math.abs(yaw) > step || Math.abs(elevation) > step) continue;
      reloads[index] = tower.reload;
      fire(tower, tower.position, clone(point), creep.id);
    }
  };
}
