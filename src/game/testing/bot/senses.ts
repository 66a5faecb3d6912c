// What the bot reads off the screen. It never sees a scenario, a driver or a gunner's plan.
import { headingOf, quat } from "../../../math/quat.ts";
import { TankField } from "../../../protocol/frame.ts";
import { apart } from "./map.ts";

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

export function isDefended(enemy, enemies) {
  return enemies.some((guard) => guard.info.intercepts && apart(guard, enemy) < guard.info.maxRange);
}
