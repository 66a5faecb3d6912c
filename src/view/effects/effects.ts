import { headingOf, quat } from "../../math/quat.ts";
import { set, vec3 } from "../../math/vec3.ts";
import type { Impact } from "../../protocol/events.ts";
import { TankField } from "../../protocol/frame.ts";
import { InterpolatedFrame } from "../../protocol/interpolated-frame.ts";
import { TICK, TICKS_PER_SECOND } from "../../protocol/rules.ts";
import type { Scene } from "../../protocol/scene.ts";
import { heightAt } from "../../terrain/terrain.ts";
import { shade } from "../colour.ts";
import type { Detail } from "../crowd/detail.ts";
import { recallNear } from "../crowd/near-events.ts";
import { hash01 } from "../hash.ts";
import { BLASTS } from "./blasts.ts";
import { earthBurst, flameColour, hullBurst, muzzleBlast, SOOT } from "./bursts.ts";
import { type Particles, swell } from "./particles.ts";
import { drawShells } from "./shells.ts";

/** Seconds that marks stay on the ground. */
const SCORCH_LASTS = 18;
/** A crowd has too many events to look far back through, so it has bursts but no marks. */
const CROWD_EVENTS_LAST = 2;
const TREAD_LASTS = 12;
const DUST_LASTS = 1.1;
const TICKS_PER_PRINT = 10;
/** Only this many of each kind of effect are drawn: the newest bursts, and the first tanks' tracks. */
const MOST_EVENTS = 300;
const MOST_TRACKED = 24;
const MOST_WRECKS = 60;

const at = vec3();
const head = vec3();
const rotation = quat();

function drawEvents(particles: Particles, snapshot: InterpolatedFrame, detail: Detail): void {
  let drawn = 0;
  recallNear(snapshot, detail.eye ? CROWD_EVENTS_LAST : SCORCH_LASTS, detail, (event, age, tick) => {
    if (drawn++ > MOST_EVENTS) return;
    if (event.kind === "launch") muzzleBlast(particles, event.shot, BLASTS[event.weapon.look].muzzle, age, event.shell);
    else if (event.kind === "wreck")
      hullBurst(particles, new InterpolatedFrame(snapshot.frameHistory, tick).tankPosition(event.tank), 2.1, age, tick);
    else if (event.kind === "crash") hullBurst(particles, event.point, 0.6, age, tick);
    else if (event.kind === "impact") drawImpact(particles, event, age, !detail.eye);
  });
}

function drawImpact(
  particles: Particles,
  { struck, point, weapon, shell }: Impact,
  age: number,
  stains: boolean,
): void {
  if (struck === "nothing") return;
  const size = BLASTS[weapon.look].burst;
  (struck === "tank" ? hullBurst : earthBurst)(particles, point, size, age, shell);
  // A stain could not lie in a crater, which has its own scorch.
  if (!stains || struck !== "ground" || weapon.look === "mortar") return;
  const fade = Math.min(1, (SCORCH_LASTS - age) / 6);
  for (const width of [4.2, 2.4])
    particles.blot(point.x, point.z, width * size, shell + width, particles.palette.soil, 0.4 * fade);
}

/** Tread marks and dust, from where each tank was in past frames. */
function drawTracks(particles: Particles, snapshot: InterpolatedFrame, tanks: number[]): void {
  const { frameHistory, time } = snapshot;
  const newest = Math.floor(Math.min(time, frameHistory.latest.tick) / TICKS_PER_PRINT) * TICKS_PER_PRINT;
  for (
    let tick = newest;
    tick > Math.max(frameHistory.earliest.tick, time - TREAD_LASTS * TICKS_PER_SECOND);
    tick -= TICKS_PER_PRINT
  ) {
    const then = new InterpolatedFrame(frameHistory, tick);
    const age = (time - tick) * TICK;
    for (const tank of tanks) {
      const speed = then.tankValue(tank, TankField.speed);
      if (Math.abs(speed) < 0.5 || then.health(tank) < 0) continue;
      const heading = headingOf(then.tankRotation(tank, rotation));
      const [sin, cos] = [Math.sin(heading), Math.cos(heading)];
      const length = Math.abs(speed) * TICKS_PER_PRINT * TICK;
      then.tankPosition(tank, head);
      for (const side of [-1.3, 1.3]) {
        particles.print(
          head.x + side * cos,
          head.z - side * sin,
          0.75,
          length * 0.86,
          heading,
          particles.palette.soil,
          0.36 * Math.min(1, 2 - (2 * age) / TREAD_LASTS),
        );
        if (age > DUST_LASTS) continue;
        const luck = hash01(tank, tick, side);
        const behind = Math.sign(speed) * (2.4 + luck);
        set(
          at,
          head.x + side * (1 + age * luck) * cos - behind * sin,
          0,
          head.z - side * (1 + age * luck) * sin - behind * cos,
        );
        at.y = heightAt(particles.terrain, at.x, at.z) + 0.2 + age * (0.4 + luck);
        particles.puffs.place(
          at,
          swell(age / DUST_LASTS) * (0.7 + 1.1 * luck) * Math.min(1, Math.abs(speed) / 9),
          particles.palette.dust,
          tick,
          age,
        );
      }
    }
  }
}

/** A wreck burns, and a badly hurt tank smokes. */
function drawFires(particles: Particles, snapshot: InterpolatedFrame, tanks: number[]): void {
  const seconds = snapshot.time * TICK;
  for (const tank of tanks.filter((tank) => snapshot.health(tank) <= 0.35).slice(0, MOST_WRECKS)) {
    const health = snapshot.health(tank);
    const size = health === 0 ? 1 : 0.45;
    snapshot.tankPosition(tank, head);
    for (let puff = 0; puff < 9; puff++) {
      const cycles = seconds / 3.2 + puff / 9 + hash01(tank);
      const life = cycles % 1;
      const stray = (axis: number): number => (hash01(puff, Math.floor(cycles), axis) - 0.5) * (1 + 3 * life) * size;
      const { x, z } = particles.wind;
      set(
        at,
        head.x + stray(0) + (x + 2) * life * life,
        head.y + 1.4 + 10 * life * size,
        head.z + stray(1) + (z + 1) * life * life,
      );
      particles.puffs.place(at, swell(life) * (1.2 + 3 * life) * size, shade(SOOT, 1 + 1.1 * life), puff, life * 2);
      if (health > 0 || puff % 2 === 1) continue;
      const flicker = (cycles * 5) % 1;
      set(
        at,
        head.x + 2 * hash01(puff, tank) - 1,
        head.y + 1.2 + 2.2 * flicker,
        head.z + 2 * hash01(tank, puff, 1) - 1,
      );
      particles.flames.place(at, 1.4 * swell(flicker), flameColour(flicker), puff, flicker);
    }
  }
}

export function drawEffects(
  particles: Particles,
  scene: Scene,
  snapshot: InterpolatedFrame,
  tanks: number[],
  detail: Detail,
): void {
  drawEvents(particles, snapshot, detail);
  drawShells(particles, snapshot, scene, detail);
  if (!detail.eye) drawTracks(particles, snapshot, tanks.slice(0, MOST_TRACKED));
  drawFires(particles, snapshot, tanks);
  particles.commit();
}
