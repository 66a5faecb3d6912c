import { headingOf, quat } from "../../math/quat.ts";
import { addScaled, set, vec3 } from "../../math/vec3.ts";
import { TankField } from "../../protocol/frame.ts";
import { InterpolatedFrame } from "../../protocol/interpolated-frame.ts";
import { TANK, TICK, TICKS_PER_SECOND } from "../../protocol/rules.ts";
import { heightAt } from "../../terrain/terrain.ts";
import { hash01 } from "../hash.ts";
import { type Particles, swell } from "./particles.ts";

/** Seconds. */
const TREAD_LASTS = 12;
const DUST_LASTS = 1.1;
const TICKS_PER_PRINT = 10;

const at = vec3();
const head = vec3();
const rotation = quat();

/** Tread marks and dust, from where each tank was in past frames. */
export function drawTracks(particles: Particles, snapshot: InterpolatedFrame, tanks: number[]): void {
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
      const { size } = particles.scene.tanks[tank];
      const girth = size.x / TANK.width;
      for (const side of [-1.3 * girth, 1.3 * girth]) {
        particles.print(
          head.x + side * cos,
          head.z - side * sin,
          0.75 * girth,
          length * 0.86,
          heading,
          particles.palette.soil,
          0.36 * Math.min(1, 2 - (2 * age) / TREAD_LASTS),
        );
        if (age > DUST_LASTS) continue;
        const luck = hash01(tank, tick, Math.sign(side));
        const behind = Math.sign(speed) * (0.4 * size.z + luck * girth);
        set(
          at,
          head.x + side * (1 + age * luck) * cos - behind * sin,
          0,
          head.z - side * (1 + age * luck) * sin - behind * cos,
        );
        at.y = heightAt(particles.terrain, at.x, at.z) + 0.2 + age * (0.4 + luck);
        const life = age / DUST_LASTS;
        const pace = Math.min(1, Math.abs(speed) / 9);
        addScaled(at, at, particles.wind, 0.4 * age);
        particles.mist(
          at,
          girth * (1 + 2.2 * life) * (0.7 + 0.5 * luck),
          particles.palette.dust,
          0.5 * pace * swell(life),
        );
      }
    }
  }
}
