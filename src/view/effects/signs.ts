import { Quaternion } from "@babylonjs/core/Maths/math.vector";
import { headingOf, rotate } from "../../math/quat.ts";
import { toRadians } from "../../math/scalar.ts";
import { addScaled, scale, set, type Vec3, vec3 } from "../../math/vec3.ts";
import type { InterpolatedFrame } from "../../protocol/interpolated-frame.ts";
import { TICK } from "../../protocol/rules.ts";
import { heightAt } from "../../terrain/terrain.ts";
import { mix, type Rgb, rgb, teamColours, WHITE } from "../colour.ts";
import type { Detail } from "../crowd/detail.ts";
import { QUARTERS, ROTOR } from "../models/specialists.ts";
import type { Particles } from "./particles.ts";

const BLADE = rgb("#d9dce0");
const SHADOW: Rgb = [0.05, 0.06, 0.1];
/** Radians a second. A true rate would only strobe. */
const ROTOR_RATE = 26;
/** Metres between the dashes under a flyer, by which its height can be counted, and the most that it has. */
const DASH = 2.5;
const MOST_DASHES = 40;
/** Metres to which a limited gun's arc is drawn on the ground. */
const ARC_REACH = 17;

const hull = vec3();
const at = vec3();
const to = vec3();
const rotation = new Quaternion();
const spin = new Quaternion();

function drawRotors(particles: Particles, size: Vec3, seconds: number): void {
  const blade = vec3(1.7 * ROTOR.radius * Math.min(size.x, size.z), 0.04 * size.y, 0.05 * size.x);
  for (const [x, z] of QUARTERS) {
    rotate(at, rotation, set(at, x * ROTOR.out * size.x, ROTOR.up * size.y, z * ROTOR.out * size.z));
    Quaternion.RotationYawPitchRollToRef(x * z * ROTOR_RATE * seconds + x, 0, 0, spin);
    particles.chunks.placeTurned(addScaled(at, at, hull, 1), blade, BLADE, rotation.multiplyToRef(spin, spin));
    // Lights on its corners show it against any ground or sky.
    rotate(at, rotation, set(at, 0.46 * x * size.x, 0, 0.46 * z * size.z));
    particles.glows.spark(addScaled(at, at, hull, 1), WHITE);
  }
}

/** A dashed line down to a shadow that is straight below, wherever the sun is. */
function drawHeight(particles: Particles, size: Vec3, paint: Rgb): void {
  const ground = heightAt(particles.terrain, hull.x, hull.z);
  const drop = hull.y - size.y / 2 - ground;
  const step = Math.max(DASH, drop / MOST_DASHES);
  for (let up = 0; up + step / 2 < drop; up += step)
    particles.glows.line(
      set(at, hull.x, ground + up, hull.z),
      set(to, hull.x, ground + up + step / 2, hull.z),
      2,
      paint,
      0.9,
    );
  const width = Math.max(size.x, size.z, 2);
  particles.blot(hull.x, hull.z, 1.25 * width, 0, paint, 0.3);
  particles.blot(hull.x, hull.z, 0.8 * width, 0, SHADOW, 0.35);
}

/** The fan that a casemate's gun covers. */
function drawArc(particles: Particles, [least, most]: [number, number], paint: Rgb): void {
  const heading = headingOf(rotation);
  const spot = (degrees: number, metres: number): Vec3 => {
    const yaw = heading + toRadians(degrees);
    const [x, z] = [hull.x + metres * Math.sin(yaw), hull.z + metres * Math.cos(yaw)];
    return vec3(x, heightAt(particles.terrain, x, z) + 0.3, z);
  };
  const edge = [0.3, 0.55, 0.8].map((part) => part * ARC_REACH);
  const outline = [
    ...edge.map((metres) => spot(least, metres)),
    ...Array.from({ length: 11 }, (_, step) => spot(least + ((most - least) * step) / 10, ARC_REACH)),
    ...edge.toReversed().map((metres) => spot(most, metres)),
  ];
  for (const [index, point] of outline.slice(1).entries())
    particles.glows.line(outline[index], point, 2.5, paint, 0.85);
}

/** What tells a living unit's height, or where it can fire. */
export function drawSigns(particles: Particles, snapshot: InterpolatedFrame, tanks: number[], detail: Detail): void {
  const { scene } = particles;
  let paints: Rgb[] | undefined;
  for (const tank of tanks) {
    const { flying, yawLimits, size, team } = scene.tanks[tank];
    if (!(flying || yawLimits) || snapshot.health(tank) === 0) continue;
    paints ??= teamColours(scene.teams).map((hex) => mix(rgb(hex), WHITE, 0.25));
    snapshot.tankPosition(tank, hull);
    snapshot.tankRotation(tank, rotation);
    if (flying) {
      drawRotors(
        particles,
        scale(vec3(), size, detail.enlargement(hull, size)),
        particles.reducedMotion ? 0 : snapshot.time * TICK,
      );
      drawHeight(particles, size, paints[team]);
    } else if (yawLimits) drawArc(particles, yawLimits, paints[team]);
  }
}
