import type { Solution } from "../../ballistics/index.ts";
import { addScaled, length, set, type Vec3, vec3 } from "../../math/vec3.ts";
import { heightAt } from "../../terrain/terrain.ts";
import { mix, type Rgb, rgb, shade } from "../colour.ts";
import { randomSequence } from "../hash.ts";
import { type Particles, swell } from "./particles.ts";

// Each is a function of its age in seconds and of a seed, so it plays backwards as well as forwards.

const HOT = rgb("#fff3b8");
const FLAME = rgb("#ff9a26");
const EMBER = rgb("#e2481c");
export const SOOT: Rgb = rgb("#4a4547");
export const GUNSMOKE: Rgb = rgb("#f1ece2");

const at = vec3();
const tail = vec3();

export function flameColour(life: number): Rgb {
  return life < 0.35 ? mix(HOT, FLAME, life / 0.35) : mix(FLAME, EMBER, (life - 0.35) / 0.5);
}

export function muzzleBlast(
  particles: Particles,
  { start, velocity }: Solution,
  size: number,
  age: number,
  seed: number,
): void {
  if (age > 1.2) return;
  const roll = randomSequence(seed);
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
    particles.glows.glow(at, at, 5 * size, FLAME, 1 - life);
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

/** Pieces thrown up and out, which fall back. */
function debris(
  particles: Particles,
  origin: Vec3,
  size: number,
  age: number,
  seed: number,
  colour: Rgb,
  sparks: boolean,
): void {
  const roll = randomSequence(seed + 1);
  for (let piece = 0; piece < 9 * size; piece++) {
    const [yaw, outward, upward, width] = [
      roll(0, 6.3),
      roll(2, 8) * Math.sqrt(size),
      roll(5, 13) * Math.sqrt(size),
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
    if (sparks && piece % 2 === 0)
      particles.glows.glow(fly(tail, Math.max(0, age - 0.07)), at, 0.3, FLAME, Math.max(0, 1.6 - 1.8 * age));
    else particles.puffs.place(at, width, colour, yaw, age * 9);
  }
}

function fireball(particles: Particles, origin: Vec3, size: number, age: number, seed: number): void {
  const roll = randomSequence(seed + 2);
  const lasts = 0.3 + 0.2 * size;
  if (age > lasts) return;
  particles.glows.glow(origin, origin, 9 * size, FLAME, (1 - age / lasts) ** 2);
  for (let lobe = 0; lobe < 8; lobe++) {
    const life = age / (lasts * roll(0.6, 1));
    const spread = size * 1.9 * (1 - Math.exp(-12 * age));
    set(
      at,
      origin.x + roll(-1, 1) * spread,
      origin.y + roll(0, 1.2) * spread + 2 * age,
      origin.z + roll(-1, 1) * spread,
    );
    particles.flames.place(at, size * roll(1.5, 2.9) * swell(life), flameColour(life), lobe, age * 3);
  }
}

function cloud(particles: Particles, origin: Vec3, size: number, age: number, seed: number, colour: Rgb): void {
  const roll = randomSequence(seed + 3);
  for (let puff = 0; puff < 10; puff++) {
    const life = (age - 0.08) / (roll(0.9, 1.9) * Math.sqrt(size));
    const height = roll();
    const spread = size * (2.9 - 2 * height) * (1 - Math.exp(-4 * age));
    const lift = size * height * (3.4 * (1 - Math.exp(-4 * age)) + 1.2 * age);
    set(at, origin.x + roll(-1, 1) * spread, origin.y + lift, origin.z + roll(-1, 1) * spread);
    const width = size * roll(1.2, 2.4) * swell(life);
    const tint = shade(colour, roll(0.85, 1.05));
    if (width > 0) particles.puffs.place(addScaled(at, at, particles.wind, age * 0.4), width, tint, puff, age * 0.6);
  }
}

/** Seconds after which a burst has cleared. */
const BURST_LASTS = 3;

/** `size` is 1 for a cannon's shell. */
export function hullBurst(particles: Particles, origin: Vec3, size: number, age: number, seed: number): void {
  if (age > BURST_LASTS) return;
  fireball(particles, origin, size, age, seed);
  cloud(particles, origin, size * 0.85, age, seed, shade(SOOT, 1.3));
  debris(particles, origin, size, age, seed, SOOT, true);
}

export function earthBurst(particles: Particles, origin: Vec3, size: number, age: number, seed: number): void {
  if (age > BURST_LASTS) return;
  fireball(particles, origin, size * 0.6, age, seed);
  cloud(particles, origin, size, age, seed, particles.palette.dust);
  debris(particles, origin, size, age, seed, particles.palette.soil, false);
}
