import { vec3 } from "../../math/vec3.ts";
import { createGunner, createSquad } from "../index.ts";
import { PIVOT } from "./duel.ts";

export const creep = (id, x, z, more = {}) => ({ id, position: vec3(x, 1, z), ...more });

/** Enough creeps, far away, to make a crowd. */
export const FAR_CROWD = Array.from({ length: 100 }, (_, id) => creep(`far ${id}`, 900 + id, 900));

/** A squad of one gunner. `play` runs it on at 60 Hz, and gives the shots, each with the time at which it was fired. */
export function tower(options) {
  const squad = createSquad();
  const gunner = createGunner({ squad, position: PIVOT, speed: 40, reload: 0.5, turnRate: 360, ...options });
  let frame = 0;
  function play(seconds, worldAt) {
    const shots = [];
    for (const end = frame + Math.round(60 * seconds); frame < end; ) {
      const time = ++frame / 60;
      for (const shot of squad.update(1 / 60, worldAt(time))) shots.push({ ...shot, firedAt: time });
    }
    return shots;
  }
  return { squad, gunner, play };
}

export const targetsOf = (shots) => [...new Set(shots.map(({ target }) => target))];
