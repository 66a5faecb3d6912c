import { nearestInBox } from "../../math/box.ts";
import { distance, scale, subtract, type Vec3, vec3 } from "../../math/vec3.ts";
import type { Impact } from "../../protocol/events.ts";
import { InterpolatedFrame } from "../../protocol/interpolated-frame.ts";
import { TANK } from "../../protocol/rules.ts";
import type { Rgb } from "../colour.ts";
import type { Detail } from "../crowd/detail.ts";
import { recallNear } from "../crowd/near-events.ts";
import { recallLandings } from "../debris.ts";
import { colourOf } from "../models/cover/looks.ts";
import { isSplash } from "../world/waters.ts";
import { BLASTS } from "./blasts.ts";
import type { Burst } from "./burst-parts.ts";
import {
  airBurst,
  BURST_LASTS,
  collapse,
  earthBurst,
  hullBurst,
  interception,
  landing,
  plainBurst,
  splash,
  stoneBurst,
  wreckBurst,
} from "./bursts.ts";
import { SOOT } from "./colours.ts";
import { drawFire, SMOKING } from "./fires.ts";
import { muzzleBlast } from "./muzzle.ts";
import type { Particles } from "./particles.ts";
import { drawShells } from "./shells.ts";
import { drawSigns } from "./signs.ts";
import { drawTracks } from "./tracks.ts";

/** Seconds that marks stay on the ground. */
const SCORCH_LASTS = 18;
/** A crowd has too many events to look far back through, so it has bursts but no marks. */
const CROWD_EVENTS_LAST = 2;
/** Only this many of each kind of effect are drawn: the newest bursts, and the first tanks' tracks. */
const MOST_EVENTS = 300;
const MOST_TRACKED = 24;
const MOST_FIRES = 60;
/** Beyond this many, and in a crowd, bursts and fires are drawn plainly. */
const MOST_FULL_BURSTS = 40;
const MOST_FULL_FIRES = 12;

function drawEvents(particles: Particles, snapshot: InterpolatedFrame, detail: Detail): void {
  const { scene, palette } = particles;
  let drawn = 0;
  let full = detail.eye ? MOST_FULL_BURSTS : 0;
  const explode = (draw: (burst: Burst) => void, origin: Vec3, size: number, age: number, seed: number): void => {
    if (age < BURST_LASTS)
      (full++ < MOST_FULL_BURSTS ? draw : plainBurst)({ particles, origin, size, age, seed: 16 * seed });
  };
  recallNear(snapshot, detail.eye ? CROWD_EVENTS_LAST : SCORCH_LASTS, detail, (event, age, tick) => {
    if (drawn++ > MOST_EVENTS) return;
    if (event.kind === "launch") muzzleBlast(particles, event.shot, BLASTS[event.weapon.look].muzzle, age, event.shell);
    else if (event.kind === "crash") explode(hullBurst, event.point, 0.6, age, tick);
    else if (event.kind === "wreck") {
      const { x, z } = scene.tanks[event.tank].size;
      const origin = new InterpolatedFrame(snapshot.frameHistory, tick).tankPosition(event.tank);
      explode(wreckBurst, origin, 2.1 * ((x * z) / (TANK.width * TANK.length)) ** 0.35, age, tick);
    } else if (event.kind === "collapse" && event.section < scene.sections.length) {
      const section = scene.sections[event.section];
      const colour = colourOf(scene, palette, section.obstacle);
      explode((burst) => collapse(burst, section, colour), section.center, 1, age, event.section);
    } else if (event.kind === "impact" && event.struck !== "nothing") {
      explode(burstOf(particles, event), event.point, BLASTS[event.weapon.look].burst, age, event.shell);
      if (!detail.eye) drawScorch(particles, event, age);
    }
  });
}

function burstOf({ scene }: Particles, impact: Impact): (burst: Burst) => void {
  if (impact.struck === "obstacle") return (burst) => stoneBurst(burst, colourAt(burst.particles, impact.point));
  if (impact.struck === "ground") return isSplash(scene, impact) ? splash : earthBurst;
  return impact.struck === "air" ? airBurst : impact.struck === "shell" ? interception : hullBurst;
}

/** The colour of the obstacle that a shell struck. */
function colourAt({ scene, palette }: Particles, point: Vec3): Rgb {
  const [offset, half] = [vec3(), vec3()];
  const struck = scene.obstacles.findIndex(({ center, size }) => {
    subtract(offset, point, center);
    return distance(offset, nearestInBox(half, offset, scale(half, size, 0.5))) < 0.5;
  });
  return struck < 0 ? palette.stone : colourOf(scene, palette, struck);
}

function drawScorch(particles: Particles, impact: Impact, age: number): void {
  const { struck, point, weapon, shell } = impact;
  // A stain could not lie in a crater, which has its own scorch.
  if (struck !== "ground" || weapon.look === "mortar" || isSplash(particles.scene, impact)) return;
  const size = BLASTS[weapon.look].burst;
  const fade = Math.min(1, (SCORCH_LASTS - age) / 6);
  particles.blot(point.x, point.z, 4.2 * size, shell, particles.palette.soil, 0.4 * fade);
  particles.blot(point.x, point.z, 2.2 * size, shell + 2, SOOT, 0.5 * fade);
}

/** `tanks` are those that are drawn in full. */
export function drawEffects(particles: Particles, snapshot: InterpolatedFrame, tanks: number[], detail: Detail): void {
  const onTracks = (tank: number): boolean => !particles.scene.tanks[tank].flying;
  if (!detail.eye) drawTracks(particles, snapshot, tanks.filter(onTracks).slice(0, MOST_TRACKED));
  drawSigns(particles, snapshot, tanks, detail);
  const burning = tanks.filter((tank) => snapshot.health(tank) <= SMOKING).slice(0, MOST_FIRES);
  for (const [index, tank] of burning.entries())
    drawFire(particles, snapshot, tank, !detail.eye && index < MOST_FULL_FIRES);
  drawEvents(particles, snapshot, detail);
  if (particles.scene.sections.length > 0) {
    recallLandings(snapshot, BURST_LASTS, (section, chunks, age) => {
      for (const [chunk, origin] of chunks.entries())
        if (chunk % 4 === 0) landing({ particles, origin, size: 2, age, seed: 32 * section + chunk });
    });
  }
  drawShells(particles, snapshot, detail);
}
