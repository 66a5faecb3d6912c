import { createRandom } from "../../math/random.ts";
import { addScaled, set, type Vec3, vec3 } from "../../math/vec3.ts";
import { heightAt } from "../../terrain/terrain.ts";
import { mix, type Rgb, shade } from "../colour.ts";
import { FLAME, flameColour, HOT, SOOT } from "./colours.ts";
import { type Particles, swell } from "./particles.ts";

/**
 * One explosion at one moment. Each of its parts is a function of its `age` in seconds and of a seed, so it plays
 * backwards as well as forwards. `size` is 1 for a cannon's shell.
 */
export type Burst = { particles: Particles; origin: Vec3; size: number; age: number; seed: number };

const at = vec3();
const tail = vec3();

/** 0 to 1: how far something that air slows at `rate` has gone. */
const slowed = (rate: number, age: number): number => 1 - Math.exp(-rate * age);

/** The first instant: a white star, and its light on all round it. */
export function flash({ particles, origin, size, age, seed }: Burst): void {
  if (particles.reducedMotion || age > 0.5) return;
  particles.firelight(set(at, origin.x, origin.y + 2 * size, origin.z), 20 * Math.sqrt(size) * (1 - 2 * age));
  const life = age / 0.13;
  if (life > 1) return;
  const roll = createRandom(seed + 4).between;
  particles.glows.glow(origin, origin, 3.6 * size, HOT, 1.2 * (1 - life));
  for (let ray = 0; ray < 7; ray++) {
    const way = vec3(roll(-1, 1), roll(-0.2, 1), roll(-1, 1));
    addScaled(at, origin, way, size * (3 + 4 * life));
    particles.glows.streak(addScaled(tail, origin, way, 3 * size * life), at, HOT, 1.5 * (1 - life));
  }
}

/** Lobes of flame that swell, redden, and roll up into soot. */
export function fireball({ particles, origin, size, age, seed }: Burst): void {
  const roll = createRandom(seed + 2).between;
  const lasts = 0.4 + 0.3 * size;
  if (age > lasts) return;
  particles.glows.glow(origin, origin, 7.5 * size, FLAME, 0.9 * (1 - age / lasts) ** 2);
  for (let lobe = 0; lobe < 8; lobe++) {
    const life = age / (lasts * roll(0.55, 1));
    const spread = size * 1.7 * slowed(14, age);
    const lift = roll(0, 1.3) * spread + 3 * size * age * age;
    set(at, origin.x + roll(-1, 1) * spread, origin.y + lift, origin.z + roll(-1, 1) * spread);
    const colour = mix(flameColour(life * life + 0.05 * lobe), SOOT, 4 * (life - 0.78));
    particles.flames.place(at, size * roll(1.5, 2.8) * swell(life), colour, lobe, age * 3);
  }
}

/** Smoke that climbs out of a burst and goes with the wind. */
export function smoke({ particles, origin, size, age, seed }: Burst, colour: Rgb, puffs: number): void {
  const roll = createRandom(seed + 3).between;
  for (let puff = 0; puff < puffs; puff++) {
    const height = roll();
    const life = (age - 0.15 - 0.1 * size) / (roll(1, 1.9) * Math.sqrt(size));
    const spread = size * (1.9 - 0.9 * height) * slowed(4, age);
    const lift = size * (0.3 + height) * (2.8 * slowed(4, age) + 1.3 * age);
    set(at, origin.x + roll(-1, 1) * spread, origin.y + lift, origin.z + roll(-1, 1) * spread);
    const width = size * roll(1.1, 2.1) * swell(life);
    const tint = shade(colour, roll(0.8, 1.1) + 0.5 * life);
    if (width > 0) particles.puffs.place(addScaled(at, at, particles.wind, age * 0.4), width, tint, puff, age * 0.6);
  }
}

/** What is left hanging in the air for `lasts` seconds, when the rest has cleared. */
export function haze({ particles, origin, size, age, seed }: Burst, colour: Rgb, lasts: number, rise = 1): void {
  const life = age / lasts;
  if (life >= 1) return;
  const roll = createRandom(seed + 5).between;
  for (let cloud = 0; cloud < 3; cloud++) {
    const lift = rise * size * (1 + cloud) * (slowed(3, age) + 0.35 * age);
    set(at, origin.x + size * roll(-1, 1), origin.y + lift, origin.z + size * roll(-1, 1));
    addScaled(at, at, particles.wind, 0.4 * age);
    particles.mist(
      at,
      size * (2.2 + 2 * life),
      colour,
      0.42 * Math.min(1, 1.6 * age * age) * (1 - life) * (1 - life * life),
    );
  }
}

/** Spikes of earth or water that shoot up and fall back. `splay` is how far from upright they may lean. */
export function jets({ particles, origin, size, age, seed }: Burst, colour: Rgb, splay: number): void {
  const roll = createRandom(seed + 6).between;
  const reach = Math.sqrt(size);
  for (let jet = 0; jet < 8; jet++) {
    const [yaw, lean, speed] = [0.8 * jet + roll(), jet < 2 ? 0.08 : splay * roll(0.35, 1), roll(0.7, 1.1)];
    const life = age / (1.25 * reach * speed);
    if (life >= 1) continue;
    const tint = shade(colour, 0.75 + 0.05 * jet + 0.3 * life);
    for (let clod = 1; clod <= 3; clod++) {
      const out = clod * 2.7 * reach * speed * (1.2 - 0.6 * lean) * slowed(7, age);
      const level = out * Math.sin(lean) * (1 + 0.4 * life);
      const up = out * Math.cos(lean) * (1 - life * life);
      set(at, origin.x + level * Math.sin(yaw), origin.y + up, origin.z + level * Math.cos(yaw));
      particles.puffs.place(at, reach * (1.55 - 0.36 * clod) * swell(life), tint, yaw, lean + life, 3.2 - 2.2 * life);
    }
  }
}

/** A ring of dust that races out along the ground, to about `radius` metres. */
export function skirt({ particles, origin, age, seed }: Burst, colour: Rgb, radius: number, lasts = 1.4): void {
  const life = age / lasts;
  if (life >= 1) return;
  const roll = createRandom(seed + 7).between;
  for (let cloud = 0; cloud < 11; cloud++) {
    const [yaw, out] = [0.571 * (cloud + roll(0, 0.6)), radius * roll(0.8, 1) * slowed(7, life)];
    set(at, origin.x + out * Math.sin(yaw), 0, origin.z + out * Math.cos(yaw));
    addScaled(at, at, particles.wind, 0.3 * age);
    at.y = Math.max(heightAt(particles.terrain, at.x, at.z), origin.y - 2) + 0.3 + 0.12 * radius * life;
    particles.mist(
      at,
      radius * (0.22 + 0.3 * life),
      colour,
      0.75 * Math.min(1, 5 * life) * (1 - life) * (1 - life * life),
    );
  }
}

/** Pieces thrown up and out, which fall back: dull ones of `colour`, or with none, sparks. */
export function fragments({ particles, origin, size, age, seed }: Burst, count: number, colour?: Rgb): void {
  if (!colour && age > 0.9) return;
  const roll = createRandom(seed + (colour ? 1 : 8)).between;
  const pace = Math.sqrt(size) * (colour ? 1 : 1.7);
  for (let piece = 0; piece < count; piece++) {
    const [yaw, outward, upward, width] = [
      roll(0, 6.3),
      roll(2, 8) * pace,
      roll(colour ? 5 : -2, 13) * pace,
      roll(0.25, 0.6),
    ];
    const fly = (out: Vec3, time: number): Vec3 =>
      set(
        out,
        origin.x + Math.sin(yaw) * outward * time,
        origin.y + (upward - 9 * time) * time,
        origin.z + Math.cos(yaw) * outward * time,
      );
    if (fly(at, age).y < heightAt(particles.terrain, at.x, at.z)) continue;
    if (colour) particles.puffs.place(at, width, colour, yaw, age * 9);
    else particles.glows.streak(fly(tail, Math.max(0, age - 0.06)), at, flameColour(1.2 * age), 1.6 - 1.75 * age);
  }
}
