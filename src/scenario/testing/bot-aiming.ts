import { length, lerp, scale, subtract, vec3 } from "../../math/vec3.ts";
import { createRandom } from "../../sim/random.ts";
import { ahead, apart, bearing } from "./bot-map.ts";

/** A person's limits: ticks of delay, metres of pointer jitter across and along the line of fire, and lead error. */
export const DELAY = 15;
const JITTER = { across: 1.2, along: 4 };
const LEAD_ERROR = 0.15;
/** Ticks that it takes to settle on a target, after a shot or a change of target or weapon. */
const SETTLE = 40;
/** Seconds of an enemy's path that the sight draws. */
const PATH_SECONDS = 5;
/** Metres behind and above the tank: where the camera is, from which the pointer picks a flyer. */
const CAMERA = { behind: 45, above: 24 };

/** Where an enemy will be. On the ground the bot leads in a straight line, and in the air along the path that is drawn. */
function lead(enemy, { target, path }, seconds) {
  if (!enemy.info.flying || target !== enemy.tank)
    return { y: enemy.y, ...ahead(enemy, enemy.heading, enemy.speed * seconds) };
  const along = Math.min(Math.max(seconds / PATH_SECONDS, 0), 0.999) * (path.length - 1);
  return lerp(vec3(), path[Math.floor(along)], path[Math.floor(along) + 1], along % 1);
}

function rayTo(me, point) {
  const from = { y: me.y + CAMERA.above, ...ahead(me, bearing(me, point), -CAMERA.behind) };
  const way = subtract(vec3(), point, from);
  return { from, way: scale(way, way, 1 / length(way)) };
}

/** A tower that would come down on an enemy that stands still, if shot from here. */
function towerOver(map, me, enemy) {
  if (Math.abs(enemy.speed) > 1) return undefined;
  return map.standing.find(({ look, health, center, size }) => {
    const gap = apart(center, enemy);
    if (look !== "tower" || !health || gap > size.y - 2) return false;
    return apart(ahead(center, bearing(me, center), gap), enemy) < 4;
  });
}

/** Picks a target and a weapon, points and fires. It never uses the autocannon or a missile. */
export function aiming(scene, map, seed, ignores?) {
  const random = createRandom(seed, "bot aim");
  const slotOf = (weapon) => scene.tanks[scene.player].weapons.findIndex(({ name }) => name === weapon);
  const [cannon, mortar, flak] = ["cannon", "mortar", "flak"].map(slotOf);
  let [weapon, error, target, settled, tower] = [cannon, null, -1, 0, undefined];

  /** Metres by which an enemy counts as nearer than it is. */
  const priority = ({ tank, info }) =>
    (tank === target ? 35 : 0) + (info.hauls ? 40 : 0) + (info.spots && ignores !== "spotters" ? 60 : 0);

  return ({ tick, events, sight, weapons, me, enemies }) => {
    const urgency = (enemy) => apart(me, enemy) - priority(enemy);
    const [enemy] = enemies.toSorted((a, b) => urgency(a) - urgency(b));
    if (!enemy) return { enemy };
    const justFired = events.some((event) => event.kind === "launch" && event.shooter === me.tank && event.opensBurst);
    if (justFired || enemy.tank !== target) {
      error = {
        lead: 1 + LEAD_ERROR * random.normal(),
        across: JITTER.across * random.normal(),
        along: JITTER.along * random.normal(),
        up: JITTER.across * random.normal(),
      };
      weapon = enemy.info.flying && flak >= 0 && ignores !== "flak" ? flak : cannon;
      settled = tick + SETTLE;
      tower = ignores === "cover" ? undefined : towerOver(map, me, enemy);
    }
    target = enemy.tank;

    const isBlocked = sight.fault === "blocked" && tick > settled;
    if (isBlocked && mortar >= 0 && weapon === cannon) [weapon, settled] = [mortar, tick + SETTLE];
    const breaches = isBlocked && ignores !== "cover" && map.inTheWay(me, enemy)?.health > 0;
    const flight = (sight.shot?.time ?? 2) + DELAY / 60;
    const led = tower ? { ...tower.center } : lead(enemy, sight, flight * error.lead);
    const along = enemy.info.flying ? 0 : error.along;
    const aim = ahead(ahead(led, bearing(me, led), along), bearing(me, led) + Math.PI / 2, error.across);
    return {
      enemy,
      aim,
      ray: enemy.info.flying ? rayTo(me, { ...aim, y: led.y + error.up }) : undefined,
      weapon,
      fire: tick > settled && (!sight.fault || breaches) && weapons[weapon].loaded === 1,
    };
  };
}
