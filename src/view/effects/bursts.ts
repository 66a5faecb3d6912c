import { createRandom } from "../../math/random.ts";
import { set, vec3 } from "../../math/vec3.ts";
import { type Section, WATER_LEVEL } from "../../protocol/scene.ts";
import { heightAt } from "../../terrain/terrain.ts";
import { mix, type Rgb, shade, WHITE } from "../colour.ts";
import { type Burst, fireball, flash, fragments, haze, jets, skirt, smoke } from "./burst-parts.ts";
import { GUNSMOKE, SOOT } from "./colours.ts";
import { swell } from "./particles.ts";

/** Seconds after which any burst has cleared. */
export const BURST_LASTS = 4;

const at = vec3();
const along = vec3();

const scaled = (burst: Burst, factor: number): Burst => ({ ...burst, size: burst.size * factor });

/** The cheapest, for when there are too many to tell apart. */
export function plainBurst(burst: Burst): void {
  fireball(scaled(burst, 0.8));
  smoke(burst, shade(SOOT, 1.5), 8);
}

export function hullBurst(burst: Burst): void {
  flash(burst);
  fireball(burst);
  smoke(scaled(burst, 0.85), SOOT, 8);
  haze(burst, SOOT, 2.6);
  fragments(burst, 16 * burst.size);
  fragments(burst, 5 * burst.size, SOOT);
}

export function wreckBurst(burst: Burst): void {
  const { particles, origin, size } = burst;
  hullBurst(burst);
  // The ammunition goes up a moment later.
  const later = { ...scaled(burst, 0.7), origin: { ...origin, y: origin.y + 1.6 * size }, age: burst.age - 0.2 };
  if (later.age > 0) fireball({ ...later, seed: burst.seed + 11 });
  if (origin.y - heightAt(particles.terrain, origin.x, origin.z) < 4) skirt(burst, particles.palette.dust, 6 * size);
}

export function earthBurst(burst: Burst): void {
  const { soil, dust } = burst.particles.palette;
  flash(scaled(burst, 0.75));
  fireball(scaled(burst, 0.62));
  jets(burst, soil, 0.75);
  skirt(burst, dust, 4.6 * burst.size);
  smoke(scaled(burst, 0.7), mix(SOOT, soil, 0.35), 5);
  haze(burst, mix(dust, soil, 0.45), 3.2);
  fragments(burst, 9 * burst.size, soil);
  fragments(burst, 5 * burst.size);
}

/** On cover, whose chips are of `colour`. */
export function stoneBurst(burst: Burst, colour: Rgb): void {
  flash(scaled(burst, 0.8));
  fireball(scaled(burst, 0.7));
  smoke(scaled(burst, 0.7), mix(SOOT, colour, 0.4), 5);
  haze(burst, mix(GUNSMOKE, colour, 0.5), 2.6, 0.4);
  fragments(burst, 14 * burst.size, colour);
  fragments(burst, 6 * burst.size);
}

/** Flak: a sharp flash, and a black cloud that hangs where it burst and so shows by how much it missed. */
export function airBurst(burst: Burst): void {
  const { particles, origin, size, age, seed } = burst;
  flash(burst);
  fireball(scaled(burst, 0.6));
  fragments(burst, 14 * size);
  haze(burst, SOOT, 2.6 * size, 0);
  const roll = createRandom(seed).between;
  for (let puff = 0; puff < 7; puff++) {
    const spread = 1.9 * size * (1 - Math.exp(-9 * age));
    const drift = (axis: "x" | "y" | "z"): number =>
      origin[axis] + roll(-1, 1) * spread + 0.4 * age * particles.wind[axis];
    const width = size * roll(1.3, 2.2) * swell((age - 0.05) / roll(1.1, 2));
    set(at, drift("x"), drift("y"), drift("z"));
    if (width > 0) particles.puffs.place(at, width, shade(SOOT, 0.8 + 0.3 * age), puff, 0.4 * age);
  }
}

/** A shell shot down: a white crack and a shower of sparks, with nothing to hide the view. */
export function interception(burst: Burst): void {
  flash(burst);
  fireball(scaled(burst, 0.5));
  fragments(burst, 18 * burst.size);
  haze(scaled(burst, 0.7), GUNSMOKE, 1.8, 0);
}

export function splash(burst: Burst): void {
  const { particles, size, age } = burst;
  const origin = { ...burst.origin, y: WATER_LEVEL };
  jets({ ...burst, origin, size: 1.3 * size }, shade(WHITE, 1.15), 0.3);
  haze({ ...burst, origin }, WHITE, 2);
  for (const lag of [0, 0.35]) {
    const life = (age - lag) / 2;
    if (life <= 0 || life >= 1) continue;
    const radius = 7 * Math.sqrt(size * life);
    const rim = (out: typeof at, part: number) =>
      set(
        out,
        origin.x + radius * Math.sin(part * 0.349),
        WATER_LEVEL + 0.1,
        origin.z + radius * Math.cos(part * 0.349),
      );
    for (let part = 0; part < 18; part++)
      particles.glows.glow(rim(at, part), rim(along, part + 1), 0.3, WHITE, 0.8 * (1 - life));
  }
}

/** The dust of a section as it gives way. */
export function collapse(burst: Burst, { center, size }: Section, colour: Rgb): void {
  const { particles, age, seed } = burst;
  const dust = mix(particles.palette.dust, colour, 0.35);
  const ground = heightAt(particles.terrain, center.x, center.z);
  const girth = Math.min(Math.max(size.x, size.z), 16);
  skirt({ ...burst, origin: { ...center, y: ground } }, dust, 4 + girth, BURST_LASTS);
  const roll = createRandom(seed).between;
  for (let cloud = 0; cloud < 12; cloud++) {
    const life = age / (BURST_LASTS * roll(0.5, 1));
    const spread = 0.5 + 0.4 * life;
    const height = roll() ** 2 * Math.min(center.y + size.y / 2 - ground, 8) + 2.5 * life;
    set(at, center.x + roll(-spread, spread) * size.x, ground + height, center.z + roll(-spread, spread) * size.z);
    set(at, at.x + 0.4 * age * particles.wind.x, at.y, at.z + 0.4 * age * particles.wind.z);
    if (life < 1) particles.mist(at, 0.3 * girth * (1 + life) + 1, dust, 0.6 * swell(life) * (1 - life));
    if (cloud % 2 === 0) particles.puffs.place(at, 0.3 * girth * swell(2.5 * life), dust, cloud, age);
  }
}

/** The dust where part of a tower comes down. */
export function landing(burst: Burst): void {
  const { dust } = burst.particles.palette;
  skirt(burst, dust, 4 * burst.size, 2.2);
  haze(burst, dust, BURST_LASTS, 0.5);
}
