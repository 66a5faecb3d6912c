import { quat, rotate } from "../../math/quat.ts";
import { clamp } from "../../math/scalar.ts";
import { addScaled, set, type Vec3, vec3 } from "../../math/vec3.ts";
import type { InterpolatedFrame } from "../../protocol/interpolated-frame.ts";
import { TICK } from "../../protocol/rules.ts";
import { heightAt } from "../../terrain/terrain.ts";
import { mix, type Rgb, rgb, shade, WHITE } from "../colour.ts";
import { hash01 } from "../hash.ts";
import type { Particles } from "./particles.ts";

const POLE = rgb("#3a3a40");
const PENNANT = rgb("#ffd23f");
const ON_SNOW = rgb("#8fa9d4");
const WINDSOCK = rgb("#ff7a2e");
/** m/s: the least wind that shows, and that in which a flag stands straight out. */
const BREEZE = 1.5;
const STIFF = 9;
const STRIPS = 5;
const MOST_WINDSOCKS = 16;
const STREAKS = 70;
/** Metres along a side of the square round the camera's target that has streaks. */
const FIELD = 190;
/** Seconds. */
const STREAK_LASTS = 2.2;

const at = vec3();
const to = vec3();
const rotation = quat();

/** A pole `height` metres tall, and cloth that tapers and streams downwind, or with no wind hangs. */
function drawFlag(particles: Particles, foot: Vec3, height: number, colours: Rgb[], seconds: number): void {
  const { x, z } = particles.wind;
  const stiffness = clamp(Math.hypot(x, z) / STIFF, 0, 1);
  particles.chunks.placeBox(
    set(at, foot.x, foot.y + height / 2, foot.z),
    vec3(0.03 * height, height, 0.03 * height),
    POLE,
  );
  set(at, foot.x, foot.y + 0.88 * height, foot.z);
  const length = (0.15 + 0.05 * stiffness) * height * 0.8;
  for (let strip = 0; strip < STRIPS; strip++) {
    const wave = Math.sin((3 + 9 * stiffness) * seconds - 1.4 * strip + foot.y);
    const yaw = Math.atan2(x + 0.2, z + 0.1) + (0.1 + 0.08 * strip) * wave;
    const droop = (1 - stiffness) * (0.25 + 0.14 * strip) + 0.07 * wave;
    set(to, Math.sin(yaw) * Math.cos(droop), -Math.sin(droop), Math.cos(yaw) * Math.cos(droop));
    const size = vec3(0.03 * height, 0.27 * height * (1 - strip / (STRIPS + 0.5)), 1.15 * length);
    const colour = shade(colours[strip % colours.length], 1.15 + 0.1 * wave);
    particles.chunks.placeBox(addScaled(at, at, to, length / 2), size, colour, yaw, droop);
    addScaled(at, at, to, length / 2);
  }
}

/** Dust or snow that blows along. Each streak has its own track over the ground, which repeats every `FIELD` metres. */
function drawStreaks(particles: Particles, focus: Vec3, seconds: number): void {
  const { wind, terrain, palette } = particles;
  const colour = mix(palette.dust, WHITE, 0.6);
  const thread = particles.scene.landscape === "snow" ? ON_SNOW : WHITE;
  for (let streak = 0; streak < STREAKS; streak++) {
    const cycles = seconds / STREAK_LASTS + hash01(streak);
    const life = cycles % 1;
    const luck = (axis: number): number => hash01(streak, Math.floor(cycles), axis);
    const near = (middle: number, axis: number): number =>
      FIELD * (luck(axis) + Math.round(middle / FIELD - luck(axis)));
    set(at, near(focus.x, 0), 0, near(focus.z, 1));
    const edge = 1 - (2 * Math.max(Math.abs(at.x - focus.x), Math.abs(at.z - focus.z))) / FIELD;
    addScaled(at, at, wind, 1.3 * STREAK_LASTS * (life - 0.5));
    at.y = heightAt(terrain, at.x, at.z) + 0.8 + 9 * luck(2) ** 2;
    const alpha = Math.sin(Math.PI * life) * Math.min(1, 6 * edge);
    if (streak % 4 === 0) particles.mist(at, 2.2, colour, 0.2 * alpha, addScaled(to, at, wind, 0.9));
    else particles.mist(at, 0.16, thread, 0.75 * alpha, addScaled(to, at, wind, 0.5));
  }
}

/** The player's pennant; and in a wind, a sock on each tower and streaks round what the camera looks at. */
export function drawWind(particles: Particles, snapshot: InterpolatedFrame, focus: Vec3): void {
  const { player, tanks, obstacles, sections, wind } = particles.scene;
  const seconds = particles.reducedMotion ? 0 : snapshot.time * TICK;
  if (player >= 0 && snapshot.health(player) > 0) {
    const { x, y, z } = tanks[player].size;
    const foot = rotate(vec3(), snapshot.tankRotation(player, rotation), vec3(-0.3 * x, 0.3 * y, -0.42 * z));
    drawFlag(particles, addScaled(foot, foot, snapshot.tankPosition(player), 1), 3.4, [PENNANT], seconds);
  }
  if (Math.hypot(wind.x, wind.z) < BREEZE) return;
  const standing = [
    ...obstacles.filter(({ health }) => !health),
    ...sections.filter((_, section) => snapshot.frame.sections[section] > 0),
  ];
  const masts = standing.filter(({ look }) => look === "tower" || look === "silo" || look === "bunker");
  for (const { center, size } of masts.slice(0, MOST_WINDSOCKS))
    drawFlag(particles, { ...center, y: center.y + size.y / 2 - 0.9 }, 7, [WINDSOCK, WHITE], seconds);
  if (!particles.reducedMotion) drawStreaks(particles, focus, seconds);
}
