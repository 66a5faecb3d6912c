import { cos, sin } from "../math/elementary.ts";
import { distanceSquared, length, vec3 } from "../math/vec3.ts";
import { HULL_HALF, TANK } from "../protocol/rules.ts";
import type { Block, Spot, Surroundings } from "./drivers/driver.ts";
import type { TankMotion } from "./motion.ts";
import type { SceneryBodies } from "./physics/scenery.ts";
import type { Shells } from "./shells.ts";

/** Metres within which a driver notices tanks that stand in its way, and the reach that it gives each. */
const NOTICES = 90;
const HULL_BLOCK = 2.2;
/** Metres above the ground at which a driver judges whether an arc could pass. */
const ARC_HEIGHT = 4;

const here = vec3();
const there = vec3();
const nearby: number[] = [];

/** What one tank's driver can find out about the field. */
export function surroundingsOf(tank: number, motion: TankMotion, scenery: SceneryBodies, shells: Shells): Surroundings {
  const above = ({ x, z }: Spot) => vec3(x, scenery.groundAt(x, z) + ARC_HEIGHT, z);
  return {
    mapSize: scenery.size,
    threats: () => shells.threatsTo(tank),
    hasView: (from, to) => scenery.blocked(above(from), above(to)) < 0,

    gradeAhead({ x, z, heading }) {
      const [aheadX, aheadZ] = [HULL_HALF.z * sin(heading), HULL_HALF.z * cos(heading)];
      return (scenery.groundAt(x + aheadX, z + aheadZ) - scenery.groundAt(x - aheadX, z - aheadZ)) / TANK.length;
    },

    nearestEnemy() {
      motion.position(tank, here);
      for (let reach = 256; ; reach *= 4) {
        let [nearest, least] = [-1, reach > scenery.size ? Infinity : reach * reach];
        for (const other of motion.near(here.x, here.z, reach, nearby)) {
          if (!motion.isAlive(other) || motion.team(other) === motion.team(tank)) continue;
          const squared = distanceSquared(here, motion.position(other, there));
          if (squared < least) [nearest, least] = [other, squared];
        }
        if (nearest >= 0) return motion.position(nearest, vec3());
        if (reach > scenery.size) return undefined;
      }
    },

    obstacles() {
      const blocks: Block[] = scenery.obstacles.map(({ center, size }) => ({
        x: center.x,
        z: center.z,
        halfX: size.x / 2,
        halfZ: size.z / 2,
      }));
      motion.position(tank, here);
      for (const other of motion.near(here.x, here.z, NOTICES, nearby)) {
        if (other === tank || length(motion.velocity(other, there)) > 1) continue;
        const { x, z } = motion.position(other, there);
        blocks.push({ x, z, halfX: HULL_BLOCK, halfZ: HULL_BLOCK });
      }
      return blocks;
    },
  };
}
