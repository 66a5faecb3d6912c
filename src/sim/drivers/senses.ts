import { cos, sin } from "../../math/elementary.ts";
import { length, scale, set, type Vec3, vec3 } from "../../math/vec3.ts";
import { TICK } from "../../protocol/rules.ts";
import type { Box } from "../../protocol/scene.ts";
import { EnemyIndex } from "../navigation/enemy-index.ts";
import { footprint, type Rect, type Spot } from "../navigation/geometry.ts";
import { Navigation } from "../navigation/navigation.ts";
import type { SceneryBodies } from "../physics/scenery.ts";
import { barriersOf } from "../state/cover.ts";
import { facingOf, positionOf, velocityOf } from "../state/motion.ts";
import { flyingShells, type Shell, type Shells, shellAge, shellPosition } from "../state/shells.ts";
import type { SimState } from "../state/state.ts";
import { isAlive, type Units, unitsNear } from "../state/units.ts";
import type { Surroundings, Threat, Wave } from "./driver.ts";

/** m/s: drivers go round a tank that is no faster than this. */
const STANDING = 1;
/** Metres above the ground at which a driver judges whether an arc could pass. */
const ARC_HEIGHT = 4;
/** Seconds to which a driver can judge a flight. The exact time would tell it how far the gunner had led. */
const TIMED_TO = 0.1;

const here = vec3();
const there = vec3();
const nearby: number[] = [];

function shellsAimedAt(shells: Shells, tank: number): Set<Shell> {
  const aimed = shells.aimedAt.get(tank) ?? new Set(flyingShells(shells).filter(({ target }) => target === tank));
  shells.aimedAt.set(tank, aimed);
  return aimed;
}

function threatsTo(shells: Shells, tank: number): Threat[] {
  return [...shellsAimedAt(shells, tank)].flatMap((shell) => {
    const { id, plan } = shell;
    const age = shellAge(shells, shell) * TICK;
    return age < plan.time ? [{ shell: id, age, arrivesIn: plan.time - age, point: plan.point }] : [];
  });
}

/** `watched` holds the shells that the tank has seen fired and not yet arrive, and where each one's gun stood. */
function wavesAt({ shells, units }: SimState, tank: number, watched: Map<Shell, Spot>): Wave[] {
  for (const shell of shellsAimedAt(shells, tank))
    if (shellAge(shells, shell) === 0) watched.set(shell, positionOf(units, shell.shooter, vec3()));
  return [...watched].map(([shell, from]) => {
    const { id, plan, last } = shell;
    const age = last ? plan.time : shellAge(shells, shell) * TICK;
    const wave = { shell: id, from, age, flightTime: Math.round(plan.time / TIMED_TO) * TIMED_TO };
    if (age < plan.time) return wave;
    watched.delete(shell);
    return { ...wave, ended: last?.position ?? shellPosition(shells, shell) };
  });
}

function sizeOf({ shapes }: Units, unit: number): Vec3 {
  return scale(vec3(), shapes[unit].half, 2);
}

/** The footprints of the others that stand still on the ground in and around an area. */
function standingIn(units: Units, asker: number, { minX, maxX, minZ, maxZ }: Rect): Rect[] {
  const [x, z] = [(minX + maxX) / 2, (minZ + maxZ) / 2];
  const [reachX, reachZ] = [maxX - x + units.largestRadius, maxZ - z + units.largestRadius];
  // The grid gives several times as many, and a footprint is slow to work out.
  const isNear = (place: Vec3): boolean => Math.abs(place.x - x) <= reachX && Math.abs(place.z - z) <= reachZ;
  return unitsNear(units, x, z, Math.max(reachX, reachZ), nearby)
    .filter((unit) => unit !== asker && units.grounded[unit] && isNear(positionOf(units, unit, there)))
    .filter((unit) => length(velocityOf(units, unit, there)) <= STANDING)
    .map((unit) => footprint(positionOf(units, unit, there), facingOf(units, unit), sizeOf(units, unit)));
}

function snapshotOf(units: Units): () => (Spot & { team: number })[] {
  const then = { ...units, now: units.now.slice(), status: units.status.slice() };
  return () =>
    then.order
      .filter((unit) => isAlive(then, unit))
      .map((unit) => {
        const { x, z } = positionOf(then, unit, there);
        return { x, z, team: then.teams[unit] };
      });
}

/** What the drivers can find out about the field. */
export class DriverSenses {
  readonly enemies: EnemyIndex;
  readonly navigation: Navigation;
  /** Flyers go over what is in their way, so their searches end at once. */
  private readonly openSky: Navigation;

  constructor(
    private readonly state: SimState,
    private readonly scenery: SceneryBodies,
  ) {
    this.navigation = new Navigation(scenery.terrain, barriersOf(state.cover));
    this.openSky = new Navigation(scenery.terrain, []);
    this.enemies = new EnemyIndex(() => snapshotOf(state.units));
  }

  setBarriers(barriers: Box[]): void {
    this.navigation.setObstacles(barriers);
  }

  surroundingsOf(tank: number): Surroundings {
    const { scenery, navigation, enemies } = this;
    const { units, shells } = this.state;
    const above = ({ x, z }: Spot): Vec3 => vec3(x, scenery.groundAt(x, z) + ARC_HEIGHT, z);
    const { flying } = units.settings[tank];
    const reach = units.shapes[tank].half.z;
    let watched: Map<Shell, Spot> | undefined;
    return {
      mapSize: scenery.size,
      threats: () => threatsTo(shells, tank),
      waves: () => {
        watched ??= new Map();
        return wavesAt(this.state, tank, watched);
      },
      hasView: (from, to) =>
        scenery.blocked(flying ? set(here, from.x, positionOf(units, tank, here).y, from.z) : above(from), above(to)) <
        0,
      nearestEnemy: () => enemies.nearest(positionOf(units, tank, here), units.teams[tank]),
      navigator: flying
        ? this.openSky.createNavigator(sizeOf(units, tank), () => [])
        : navigation.createNavigator(sizeOf(units, tank), (area) => standingIn(units, tank, area), units.ranks[tank]),

      gradeAhead({ x, z, heading }) {
        if (flying) return 0;
        const [aheadX, aheadZ] = [reach * sin(heading), reach * cos(heading)];
        return (scenery.groundAt(x + aheadX, z + aheadZ) - scenery.groundAt(x - aheadX, z - aheadZ)) / (2 * reach);
      },
    };
  }
}
