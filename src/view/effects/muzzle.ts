import type { Solution } from "../../ballistics/index.ts";
import { createRandom } from "../../math/random.ts";
import { addScaled, length, set, vec3 } from "../../math/vec3.ts";
import { FLAME, flameColour, GUNSMOKE } from "./colours.ts";
import { type Particles, swell } from "./particles.ts";

/** Seconds for which the glare of a shot outlasts its flame, so that a gun in fog gives itself away. */
const GLARE_LASTS = 0.3;

const at = vec3();

export function muzzleBlast(
  particles: Particles,
  { start, velocity }: Solution,
  size: number,
  age: number,
  seed: number,
): void {
  if (age > 1.2) return;
  const roll = createRandom(seed).between;
  const perMetre = size / (length(velocity) || 1);
  if (age < 0.12) {
    const life = age / 0.12;
    for (let lobe = 0; lobe < 4; lobe++) {
      addScaled(at, start, velocity, (0.4 + lobe * (0.6 + life * 0.5)) * perMetre);
      particles.flames.place(
        at,
        size * (1.7 - lobe * 0.35) * (1 - life * life),
        flameColour(life * 0.6 + lobe * 0.08),
        lobe,
      );
    }
  }
  if (age < GLARE_LASTS) {
    const fade = (1 - age / GLARE_LASTS) ** 2;
    addScaled(at, start, velocity, 1.5 * perMetre);
    particles.glows.glow(at, at, 6 * size, FLAME, particles.reducedMotion ? 0.6 * fade : 1.3 * fade);
    if (!particles.reducedMotion) particles.firelight(at, 15 * size * fade);
  }
  for (let puff = 0; puff < 6 * size; puff++) {
    const life = age / roll(0.6, 1.2);
    const spread = (1 - Math.exp(-5 * age)) * size;
    addScaled(at, start, velocity, roll(0.3, 3.2) * perMetre * (1 - Math.exp(-6 * age)));
    set(at, at.x + roll(-1, 1) * spread, at.y + roll(-0.5, 0.7) * spread + age, at.z + roll(-1, 1) * spread);
    const width = size * roll(0.7, 1.4) * swell(life);
    if (width > 0) particles.puffs.place(addScaled(at, at, particles.wind, age * 0.4), width, GUNSMOKE, puff, age);
  }
}
