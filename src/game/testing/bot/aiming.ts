import { positionAt } from "../../../ballistics/flight/trajectory.ts";
import { createRandom } from "../../../math/random.ts";
import { addScaled, length, lerp, scale, subtract, vec3 } from "../../../math/vec3.ts";
import { ahead, apart, bearing } from "./map.ts";
import { isDefended } from "./senses.ts";

/** A person's limits: ticks of delay, metres of pointer jitter across and along the line of fire, and lead error. */
export const DELAY = 15;
const JITTER = { across: 1.2, along: 4 };
const LEAD_ERROR = 0.15;
/** Ticks that it takes to settle on a target, after a shot or a change of target or weapon. */
const SETTLE = 40;
/** Metres within which a cannon shell flies too low for point defence. */
const FLAT_SHOT = 58;
/**
 * An ace beyond `range` metres is trapped if it does `speed` m/s at something within `room` metres, and will stop `short`
 * of it. The bot waits `patience` ticks for that.
 */
const TRAP = { range: 55, speed: 7, room: 19, short: 7, patience: 360 };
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

/** Where an ace must stop, if it is running at a wall or an edge. */
function trapFor(ace, map, error) {
  const way = ace.speed > 0 ? ace.heading : ace.heading + Math.PI;
  const room = Math.abs(ace.speed) > TRAP.speed ? map.roomAlong(ace, way, TRAP.room) : Infinity;
  return room < TRAP.room ? { y: ace.y, ...ahead(ace, way, (room - TRAP.short) * error.lead) } : undefined;
}

function rayTo(me, point) {
  const from = { y: me.y + CAMERA.above, ...ahead(me, bearing(me, point), -CAMERA.behind) };
  const way = subtract(vec3(), point, from);
  return { from, way: scale(way, way, 1 / length(way)) };
}

/** Watches where its cannon shells land, against the arc that the sight drew. It gives their drift in a second squared. */
function driftWatch(random) {
  const arcs = new Map();
  const drift = vec3();
  return (events, me) => {
    for (const event of events) {
      if (event.shooter !== me.tank || event.weapon?.name !== "cannon") continue;
      if (event.kind === "launch") arcs.set(event.shell, event.shot);
      if (event.kind !== "impact" || event.flightTime < 1.5) continue;
      const seen = subtract(vec3(), event.point, positionAt(arcs.get(event.shell), event.flightTime));
      lerp(drift, drift, scale(seen, seen, (1 + LEAD_ERROR * random.normal()) / event.flightTime ** 2), 0.5);
    }
    return drift;
  };
}

function isNearlyThrough(enemy) {
  const [x, z] = enemy.info.route.at(-1) ?? [];
  return apart(enemy, { x, z }) < 80;
}

/** Cover that breaks is worth a shell if the enemy stands close behind it, and the bot is well clear. */
function isWorthBreaking(block, me, enemy) {
  return block?.health && apart(block.center, enemy) < 35 && apart(block.center, me) > 20;
}

/** Picks a target and a weapon, points and fires. It never uses the autocannon or a missile. */
export function aiming(scene, map, seed, ignores?) {
  const random = createRandom(seed, "bot aim");
  const slotOf = (weapon) => scene.tanks[scene.player].weapons.findIndex(({ name }) => name === weapon);
  const [cannon, mortar, flak] = ["cannon", "mortar", "flak"].map(slotOf);
  const watchDrift = driftWatch(createRandom(seed, "bot wind"));
  let [weapon, error, target, settled] = [cannon, null, -1, 0];

  /** Metres by which an enemy counts as nearer than it is. A carrier that is left to the sentries `canWait`. */
  const priority = ({ tank, info }, canWait) =>
    (tank === target ? 35 : 0) +
    (info.hauls ? (canWait ? -80 : 40) : 0) +
    (info.spots && ignores !== "spotters" ? 60 : 0) +
    (info.intercepts && ignores !== "point defence" ? 60 : 0);

  return ({ tick, events, sight, weapons, me, enemies, allies }) => {
    const drift = watchDrift(events, me);
    const hasSentries = allies.some(({ info }) => info.sentry);
    const urgency = (enemy) => apart(me, enemy) - priority(enemy, hasSentries && !isNearlyThrough(enemy));
    const [enemy] = enemies.toSorted((a, b) => urgency(a) - urgency(b));
    if (!enemy) return { enemy };
    const justFired = events.some((event) => event.kind === "launch" && event.shooter === me.tank && event.opensBurst);
    // Against point defence that it cannot go under, it lobs and then fires the cannon, so that the two arrive together.
    const saturates =
      mortar >= 0 &&
      ignores !== "point defence" &&
      isDefended(enemy, enemies) &&
      (apart(me, enemy) > FLAT_SHOT || map.inTheWay(me, enemy));
    if (justFired || enemy.tank !== target) {
      error = {
        lead: 1 + LEAD_ERROR * random.normal(),
        across: JITTER.across * random.normal(),
        along: JITTER.along * random.normal(),
        up: JITTER.across * random.normal(),
      };
      if (enemy.info.flying) weapon = flak >= 0 && ignores !== "flak" ? flak : cannon;
      else weapon = saturates && !(justFired && weapon === mortar) ? mortar : cannon;
      settled = tick + SETTLE;
    }
    target = enemy.tank;

    const isBlocked = sight.fault === "blocked" && tick > settled;
    if (isBlocked && mortar >= 0 && weapon === cannon && !saturates && !enemy.info.flying)
      [weapon, settled] = [mortar, tick + SETTLE];
    const tower = ignores === "cover" ? undefined : map.towerOver(enemy, me);
    const breaches = isBlocked && ignores !== "cover" && isWorthBreaking(map.inTheWay(me, enemy), me, enemy);
    const flight = sight.shot?.time ?? 2;
    const canDodge = enemy.info.ace && ignores !== "aces" && apart(me, enemy) > TRAP.range;
    const trap = canDodge ? trapFor(enemy, map, error) : undefined;
    const waits = canDodge && !trap && tick < settled + TRAP.patience;
    const led = tower ? { ...tower.center } : (trap ?? lead(enemy, sight, (flight + DELAY / 60) * error.lead));
    if (ignores !== "wind" && weapon === cannon) addScaled(led, led, drift, -flight * flight);
    const along = enemy.info.flying ? 0 : error.along;
    const aim = ahead(ahead(led, bearing(me, led), along), bearing(me, led) + Math.PI / 2, error.across);
    const isWorthFiring = !sight.fault || breaches || (saturates && isBlocked);
    return {
      enemy,
      aim,
      ray: enemy.info.flying ? rayTo(me, { ...aim, y: led.y + error.up }) : undefined,
      weapon,
      fire: tick > settled && isWorthFiring && !waits && weapons[weapon].loaded === 1,
    };
  };
}
