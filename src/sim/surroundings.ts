import { cos, sin } from "../math/elementary.ts";
import { distanceSquared, length, vec3 } from "../math/vec3.ts";
import { HULL_HALF, TANK, TICK } from "../protocol/rules.ts";
import type { Block, Spot, Surroundings, Threat } from "./drivers/driver.ts";
import type { SceneryBodies } from "./physics/scenery.ts";
import { positionOf, velocityOf } from "./state/motion.ts";
import type { Shells } from "./state/shells.ts";
import { flyingShells, shellAge } from "./state/shells.ts";
import type { SimState } from "./state/state.ts";
import { isAlive, unitsNear } from "./state/units.ts";

/** Metres within which a driver notices tanks that stand in its way, and the reach that it gives each. */
const NOTICES = 90;
const HULL_BLOCK = 2.2;
/** Metres above the ground at which a driver judges whether an arc could pass. */
const ARC_HEIGHT = 4;

const here = vec3();
const there = vec3();
const nearby: number[] = [];

function threatsTo(shells: Shells, tank: number): Threat[] {
  const aimed = shells.aimedAt.get(tank) ?? new Set(flyingShells(shells).filter(({ target }) => target === tank));
  shells.aimedAt.set(tank, aimed);
  return [...aimed].flatMap((shell) => {
    const { id, plan } = shell;
    const age = shellAge(shells, shell) * TICK;
    return age < plan.time ? [{ shell: id, age, arrivesIn: plan.time - age, point: plan.point }] : [];
  });
}

/** What one tank's driver can find out about the field. */
export function surroundingsOf(tank: number, { units, shells }: SimState, scenery: SceneryBodies): Surroundings {
  const above = ({ x, z }: Spot) => vec3(x, scenery.groundAt(x, z) + ARC_HEIGHT, z);
  return {
    mapSize: scenery.size,
    threats: () => threatsTo(shells, tank),
    hasView: (from, to) => scenery.blocked(above(from), above(to)) < 0,

    gradeAhead({ x, z, heading }) {
      const [aheadX, aheadZ] = [HULL_HALF.z * sin(heading), HULL_HALF.z * cos(heading)];
      return (scenery.groundAt(x + aheadX, z + aheadZ) - scenery.groundAt(x - aheadX, z - aheadZ)) / TANK.length;
    },

    nearestEnemy() {
      positionOf(units, tank, here);
      for (let reach = 256; ; reach *= 4) {
        let [nearest, least] = [-1, reach > scenery.size ? Infinity : reach * reach];
        for (const other of unitsNear(units, here.x, here.z, reach, nearby)) {
          if (!isAlive(units, other) || units.teams[other] === units.teams[tank]) continue;
          const squared = distanceSquared(here, positionOf(units, other, there));
          if (squared < least) [nearest, least] = [other, squared];
        }
        if (nearest >= 0) return positionOf(units, nearest, vec3());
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
      positionOf(units, tank, here);
      for (const other of unitsNear(units, here.x, here.z, NOTICES, nearby)) {
        if (other === tank || length(velocityOf(units, other, there)) > 1) continue;
        const { x, z } = positionOf(units, other, there);
        blocks.push({ x, z, halfX: HULL_BLOCK, halfZ: HULL_BLOCK });
      }
      return blocks;
    },
  };
}
