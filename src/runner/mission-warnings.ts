import { box } from "../math/shape.ts";
import { vec3 } from "../math/vec3.ts";
import { tankName } from "../scenario/names.ts";
import type { Scenario } from "../scenario/schema.ts";
import { spotDistance } from "../sim/navigation/geometry.ts";
import { spotOf } from "../sim/place.ts";
import { ROOM_TO_ENTER } from "../sim/systems/roster.ts";

type Tank = Scenario["tanks"][number];

const radiusOf = ({ size }: Tank): number => box(vec3(...size)).radius;

/** The least seconds after which a convoy's tank can be at the end of its road. */
function arrivalOf({ position, driver, delay }: Tank): number {
  if (driver?.kind !== "convoy") return Infinity;
  const road = [position, ...driver.waypoints].map(spotOf);
  return delay + road.slice(1).reduce((sum, spot, before) => sum + spotDistance(road[before], spot), 0) / driver.speed;
}

/** What keeps a mission from being won, or from being won as its author would expect. */
export function* missionWarnings(scenario: Scenario): Generator<{ tank: number; message: string }> {
  const { mission, tanks, duration } = scenario;
  if (!mission) return;
  const player = tanks.findIndex((tank) => tank.player);
  const isFriend = ({ team }: Tank): boolean => team === tanks[player].team;
  const unwinnable = (tank: number, cause: string) => ({ tank, message: `the mission cannot be won: ${cause}` });
  if (mission.goal === "escort") {
    const soonest = tanks.filter(isFriend).reduce((least, tank) => Math.min(least, arrivalOf(tank)), Infinity);
    if (soonest > duration)
      yield unwinnable(
        player,
        `its convoy needs ${Math.round(soonest)} s to arrive, and the time limit is ${duration} s`,
      );
    return;
  }
  if (tanks.every((tank) => isFriend(tank) || tank.invulnerable))
    yield { tank: player, message: "the mission is won at once, since it has no enemy that can be destroyed" };
  const fixtures = [...tanks.keys()].filter((index) => {
    const tank = tanks[index];
    return !(tank.driver || tank.player || tank.sentry || tank.flying) && (tank.invulnerable || isFriend(tank));
  });
  for (const [index, tank] of tanks.entries()) {
    if (isFriend(tank)) continue;
    const name = tankName(scenario, index);
    const isInTheWay = (other: Tank): boolean =>
      (other.wave < tank.wave || (other.wave === tank.wave && other.delay < tank.delay)) &&
      spotDistance(spotOf(other.position), spotOf(tank.position)) <= radiusOf(other) + radiusOf(tank) + ROOM_TO_ENTER;
    const blocker = tank.flying ? undefined : fixtures.find((other) => isInTheWay(tanks[other]));
    if (tank.invulnerable)
      yield { tank: index, message: `${name} is invulnerable, so it cannot be destroyed, and need not be` };
    else if (tank.delay >= duration) yield unwinnable(index, `${name} enters only after the time limit`);
    else if (blocker !== undefined)
      yield unwinnable(index, `${name} cannot enter, because ${tankName(scenario, blocker)} never leaves its place`);
  }
}
