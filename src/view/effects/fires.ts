import { set, vec3 } from "../../math/vec3.ts";
import { InterpolatedFrame } from "../../protocol/interpolated-frame.ts";
import { TANK, TICK } from "../../protocol/rules.ts";
import { shade } from "../colour.ts";
import { hash01 } from "../hash.ts";
import { FLAME, flameColour, SOOT } from "./colours.ts";
import { type Particles, swell } from "./particles.ts";

/** Health at and below which a tank smokes. */
export const SMOKING = 0.35;
/** Seconds in which a puff climbs the column. */
const CLIMB = 3.6;
const PUFFS = 10;

const at = vec3();
const hull = vec3();

/** Each puff leaves from where the tank then was, so one that drives or falls trails its smoke. */
function drawSmoke(
  particles: Particles,
  snapshot: InterpolatedFrame,
  tank: number,
  size: number,
  isSoft: boolean,
): void {
  const { frameHistory, time } = snapshot;
  const lasts = particles.scene.tanks[tank].flying ? CLIMB / 3 : CLIMB;
  for (let puff = 0; puff < PUFFS; puff++) {
    const cycles = (time * TICK) / lasts + puff / PUFFS + hash01(tank);
    const life = cycles % 1;
    const then = isSoft ? new InterpolatedFrame(frameHistory, time - (life * lasts) / TICK) : snapshot;
    const health = then.health(tank);
    if (health < 0 || health > SMOKING) continue;
    const stray = (axis: number): number => (hash01(puff, Math.floor(cycles), axis) - 0.5) * (1 + 3 * life) * size;
    const { x, z } = particles.wind;
    const blown = 0.45 * lasts * life * Math.sqrt(life);
    then.tankPosition(tank, at);
    set(
      at,
      at.x + stray(0) + (x + 1.5) * blown,
      at.y + size * (1.6 + 3.6 * lasts * life),
      at.z + stray(1) + (z + 0.7) * blown,
    );
    const colour = shade(SOOT, 0.8 + 1.3 * life);
    particles.puffs.place(at, swell(isSoft ? 1.3 * life : life) * (1.2 + 3 * life) * size, colour, puff, life * 2);
    if (isSoft) particles.mist(at, (1.5 + 4 * life) * size, colour, 0.5 * swell(life) * Math.min(1, 2 * life));
  }
}

function drawFlames(particles: Particles, seconds: number, tank: number, size: number, isSoft: boolean): void {
  const pace = particles.reducedMotion ? 0.5 : 1.7;
  for (let tongue = 0; tongue < (isSoft ? 9 : 4); tongue++) {
    const cycles = pace * seconds + hash01(tongue, tank, 2);
    const life = cycles % 1;
    const place = (axis: number, reach: number): number =>
      reach * size * (2 * hash01(tongue, Math.floor(cycles), axis) - 1) * (1 - 0.5 * life);
    const lean = 0.08 * life * size;
    set(
      at,
      hull.x + place(0, 1.4) + lean * particles.wind.x,
      hull.y + size * (0.9 + 2.8 * life * life),
      hull.z + place(1, 1.4) + lean * particles.wind.z,
    );
    particles.flames.place(at, 1.35 * size * swell(life), flameColour(0.1 + 0.85 * life), tongue, 0, 1.5 + life);
    if (!isSoft || tongue % 3 > 0) continue;
    set(at, at.x + place(2, 3), hull.y + size * (2 + 7 * life), at.z + place(3, 3));
    particles.glows.glow(at, at, 0.2, FLAME, 2 * (1 - life));
  }
  if (!isSoft) return;
  const flicker = particles.reducedMotion
    ? 1
    : 1 + 0.07 * Math.sin(11 * seconds + tank) + 0.05 * Math.sin(17 * seconds);
  set(at, hull.x, hull.y + 2 * size, hull.z);
  particles.glows.glow(at, at, 5 * size, FLAME, 0.55 * flicker);
  particles.firelight(at, 12 * size * flicker);
}

/** A wreck burns, and a badly hurt tank smokes. Soft smoke and firelight are for when there are few. */
export function drawFire(particles: Particles, snapshot: InterpolatedFrame, tank: number, isSoft: boolean): void {
  const { size: extent } = particles.scene.tanks[tank];
  const size = Math.sqrt((extent.x * extent.z) / (TANK.width * TANK.length));
  const isWreck = snapshot.health(tank) === 0;
  snapshot.tankPosition(tank, hull);
  drawSmoke(particles, snapshot, tank, isWreck ? size : 0.45 * size, isSoft);
  if (isWreck) drawFlames(particles, snapshot.time * TICK, tank, size, isSoft);
}
