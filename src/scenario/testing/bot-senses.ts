// What the bot reads off the screen. It never sees a scenario, a driver's route or a gunner's plan.
import { headingOf, quat } from "../../math/quat.ts";
import { toDegrees, wrapAngle } from "../../math/scalar.ts";
import { TankField } from "../../protocol/frame.ts";
import { apart, bearing } from "./bot-map.ts";

/** Degrees that the bot keeps outside a casemate's arc. */
const ARC_MARGIN = 10;

export function look(scene, snapshot, ignores) {
  const { sight, weapons, hidden } = snapshot.frame.player;
  const describe = (tank) => ({
    tank,
    info: scene.tanks[tank],
    ...snapshot.tankPosition(tank),
    heading: headingOf(snapshot.tankRotation(tank, quat())),
    speed: snapshot.tankValue(tank, TankField.speed),
  });
  const me = describe(scene.player);
  const others = snapshot
    .presentTanks()
    .filter((tank) => tank !== me.tank && snapshot.health(tank) > 0 && !hidden.includes(tank))
    .map(describe);
  const sightRange = ignores === "spotters" ? scene.visibility : Infinity;
  return {
    tick: snapshot.time,
    events: snapshot.frame.events,
    sight,
    weapons,
    me,
    enemies: others.filter((other) => other.info.team !== me.info.team && apart(me, other) <= sightRange),
    allies: others.filter(({ info }) => info.team === me.info.team),
  };
}

/** Whether a gun that cannot turn all the way round bears on a spot. */
export function bearsOn(enemy, spot) {
  const [least, most] = enemy.info.yawLimits;
  const yaw = toDegrees(wrapAngle(bearing(enemy, spot) - enemy.heading));
  return yaw > least - ARC_MARGIN && yaw < most + ARC_MARGIN;
}
