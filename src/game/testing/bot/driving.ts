import { createRandom } from "../../../math/random.ts";
import { clamp, wrapAngle } from "../../../math/scalar.ts";
import { ahead, apart, bearing } from "./map.ts";
import { isDefended } from "./senses.ts";

/** Metres: the range that it keeps, and how far from that it may be before it looks for a better place. */
const STATION = { fight: { range: 85, slack: 25 }, under: { range: 42, slack: 10 }, near: { range: 25, slack: 20 } };
const CENTRE = { x: 0, z: 0 };
/** Ticks for each radian of a search round the map. */
const SEARCH_TICKS = 360;
/** Metres beyond which it does not count on a shot. */
const REACH = 140;
/** Ticks between looks for a better place. */
const RETHINK = 60;
/** Metres of driving that it would do to avoid a place with each fault. */
const COST = { noShot: 500, onlyLobs: 40, behindCover: 50, inArc: 1500 };
/** How many times as dear a metre is within a casemate's arc. */
const ARC_RISK = 8;

/** New steering every second or two, at random. */
function jinking(seed) {
  const random = createRandom(seed, "bot driving");
  let jink = { side: 1, swerve: 0, throttle: 1, until: 0 };
  return (tick) => {
    if (tick <= jink.until) return jink;
    jink = {
      swerve: random.between(-1.1, 1.1),
      throttle: random.between(0, 1) < 0.15 ? -0.3 : 1,
      until: tick + random.between(50, 120),
      side: random.between(0, 1) < 0.15 ? -jink.side : jink.side,
    };
    return jink;
  };
}

/** A long right and a short left, over and over. */
const habit = (tick) => ({ throttle: 1, steer: tick % 240 < 195 ? 1 : -1 });

/** Circles its enemy at fighting range, jinking. From a place that is no good to fight in, it finds its way to a better. */
export function driving(scene, map, seed, ignores?) {
  const jinkAt = jinking(seed);
  const canLob = scene.tanks[scene.player].weapons.some(({ name }) => name === "mortar");
  let [route, nextLook, stalled] = [[], 0, 0];

  function costOfShot(spot, enemy) {
    if (apart(spot, enemy) > REACH) return COST.noShot;
    const block = map.inTheWay(spot, enemy);
    if (!block) return 0;
    if (block.health && ignores !== "cover") return map.towerOver(enemy, spot) ? 0 : COST.behindCover;
    return canLob ? COST.onlyLobs : COST.noShot;
  }

  /** What to circle, and how far off. In fog with nothing in sight, it keeps its spotter in range or else searches. */
  function stationFor({ tick, enemies, allies }, enemy) {
    if (enemy && ignores === "spotters") return { focus: enemy, ...STATION.near };
    if (enemy && ignores !== "point defence" && isDefended(enemy, enemies)) return { focus: enemy, ...STATION.under };
    if (enemy?.info.ace && ignores !== "aces") return { focus: enemy, ...STATION.under };
    if (enemy) return { focus: enemy, ...STATION.fight };
    const spotter = allies.find(({ info }) => info.spots);
    if (spotter && ignores !== "spotters") return { focus: spotter, ...STATION.fight };
    if (spotter) return { focus: ahead(CENTRE, tick / SEARCH_TICKS, 80), ...STATION.near };
    return { focus: allies.find(({ info }) => info.hauls) ?? CENTRE, ...STATION.near };
  }

  return (seen, enemy) => {
    const { tick, me, enemies } = seen;
    const { side, swerve, throttle } = jinkAt(tick);
    const { focus, range, slack } = stationFor(seen, enemy);
    const casemates = ignores === "arcs" ? [] : enemies.filter(({ info }) => info.yawLimits);
    const isInArc = (spot) => casemates.some((casemate) => map.isInArc(casemate, spot));

    if (tick >= nextLook) {
      nextLook = tick + RETHINK;
      const costOf = (spot, toBeat) => {
        const cost = 2 * Math.max(0, Math.abs(apart(spot, focus) - range) - slack) + (isInArc(spot) ? COST.inArc : 0);
        return cost < toBeat && enemy ? cost + costOfShot(spot, enemy) : cost;
      };
      route = map.routeToBest(me, costOf, (spot) => (isInArc(spot) ? ARC_RISK : 1));
    }
    while (route.length > 0 && apart(me, route[0]) < 10) route.shift();

    const inward = clamp((apart(me, focus) - range) / slack, -1, 1.4);
    const wanted = route.length > 0 ? bearing(me, route[0]) : bearing(me, focus) + side * (Math.PI / 2 - inward);
    const isSafe = (spot) => map.isFree(spot) && (route.length > 0 || !isInArc(spot));
    const isClear = (heading) => [6, 10, 14, 18].every((metres) => isSafe(ahead(me, heading, metres)));
    const course =
      route.length > 0
        ? [wanted + 0.6 * swerve].find(isClear)
        : [0, 0.6, -0.6, 1.3, -1.3, 2.2, -2.2, Math.PI].map((turn) => wanted + swerve + turn).find(isClear);
    const turn = wrapAngle((course ?? wanted) - me.heading);
    const mustSlow = Math.abs(turn) > 0.7 && !map.isFree(ahead(me, me.heading, 4 + 0.6 * Math.abs(me.speed)));
    stalled = Math.abs(me.speed) < 0.7 || stalled > 70 ? (stalled + 1) % 140 : 0;
    if (
      ignores === "habit" &&
      apart(me, focus) < range + 2 * slack &&
      stalled === 0 &&
      map.isFree(ahead(me, me.heading, 8))
    )
      return habit(tick);
    return { throttle: stalled > 70 ? -1 : mustSlow ? 0.25 : throttle, steer: clamp(2 * turn, -1, 1) };
  };
}
