import { cos, sin } from "../math/elementary.ts";
import { headingOf, quat } from "../math/quat.ts";
import { length, vec3 } from "../math/vec3.ts";
import { HULL_HALF, TANK } from "../protocol/rules.ts";
import type { Surroundings } from "./drivers/driver.ts";
import type { TankMotion } from "./motion.ts";
import type { EnemyIndex } from "./navigation/enemy-index.ts";
import { footprint, type Rect, type Spot } from "./navigation/geometry.ts";
import type { Navigation } from "./navigation/navigation.ts";
import { HULL_SIZE } from "./physics/probe.ts";
import type { SceneryBodies } from "./physics/scenery.ts";
import type { Shells } from "./shells.ts";

/** m/s: drivers go round a tank that is no faster than this. */
const STANDING = 1;
/** Metres above the ground at which a driver judges whether an arc could pass. */
const ARC_HEIGHT = 4;

const here = vec3();
const there = vec3();
const rotation = quat();
const nearby: number[] = [];

/** What one tank's driver can find out about the field. */
export function surroundingsOf(
  tank: number,
  { motion, navigation, enemies }: { motion: TankMotion; navigation: Navigation; enemies: EnemyIndex },
  scenery: SceneryBodies,
  shells: Shells,
): Surroundings {
  const above = ({ x, z }: Spot) => vec3(x, scenery.groundAt(x, z) + ARC_HEIGHT, z);
  return {
    mapSize: scenery.size,
    threats: () => shells.threatsTo(tank),
    hasView: (from, to) => scenery.blocked(above(from), above(to)) < 0,

    gradeAhead({ x, z, heading }) {
      const [aheadX, aheadZ] = [HULL_HALF.z * sin(heading), HULL_HALF.z * cos(heading)];
      return (scenery.groundAt(x + aheadX, z + aheadZ) - scenery.groundAt(x - aheadX, z - aheadZ)) / TANK.length;
    },

    nearestEnemy: () => enemies.nearest(motion.position(tank, here), motion.team(tank)),

    navigator: navigation.createNavigator(HULL_SIZE, ({ minX, maxX, minZ, maxZ }) => {
      const reach = Math.max(maxX - minX, maxZ - minZ) / 2 + TANK.radius;
      const standing: Rect[] = [];
      for (const other of motion.near((minX + maxX) / 2, (minZ + maxZ) / 2, reach, nearby)) {
        if (other === tank || length(motion.velocity(other, there)) > STANDING) continue;
        standing.push(footprint(motion.position(other, there), headingOf(motion.rotation(other, rotation)), HULL_SIZE));
      }
      return standing;
    }),
  };
}
