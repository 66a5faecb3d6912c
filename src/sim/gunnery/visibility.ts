import { distanceSquared, type Vec3, vec3 } from "../../math/vec3.ts";
import { seenPositionOf } from "../state/seen.ts";
import { isAlive, isPresent, unitsNear } from "../state/units.ts";
import type { GunneryState } from "./state.ts";

const eye = vec3();
const place = vec3();
const nearby: number[] = [];

/** Who can see what in fog or dusk. It goes by distance alone, from centre to centre. */
export class Visibility {
  /** By team. */
  private readonly spotters: number[][];
  /** By team, for this tick: whether its spotters see each unit that has been asked about. */
  private readonly spotted: Map<number, boolean>[];
  private spottedTick = -1;

  /** `range` is in metres. */
  constructor(
    private readonly arena: GunneryState,
    private readonly range: number,
  ) {
    const { teamNames, teams, settings } = arena.units;
    this.spotters = teamNames.map(() => []);
    this.spotted = teamNames.map(() => new Map());
    for (const [unit, { spotter }] of settings.entries()) if (spotter) this.spotters[teams[unit]].push(unit);
  }

  /** With its own eyes, or through a spotter of its team. */
  sees(viewer: number, unit: number): boolean {
    const { units } = this.arena;
    return (
      this.isWithin(viewer, seenPositionOf(units, unit, place), this.range) || this.spots(units.teams[viewer], unit)
    );
  }

  seesPoint(viewer: number, point: Vec3): boolean {
    return this.isWithin(viewer, point, this.range) || this.spotsPoint(this.arena.units.teams[viewer], point);
  }

  isSeenByAnEnemy(unit: number): boolean {
    const { units } = this.arena;
    const isEnemy = (team: number): boolean => team !== units.teams[unit];
    const { x, z } = seenPositionOf(units, unit, place);
    const sees = (viewer: number): boolean =>
      isEnemy(units.teams[viewer]) && isAlive(units, viewer) && this.isWithin(viewer, place, this.range);
    return (
      unitsNear(units, x, z, this.range, nearby).some(sees) ||
      this.spotters.some((_, team) => isEnemy(team) && this.spots(team, unit))
    );
  }

  /** The other teams' units on the field that it cannot see. */
  hiddenFrom(viewer: number): number[] {
    const { units } = this.arena;
    const isHidden = (unit: number): boolean =>
      units.teams[unit] !== units.teams[viewer] && isPresent(units, unit) && !this.sees(viewer, unit);
    return [...units.settings.keys()].filter(isHidden);
  }

  private isWithin(viewer: number, point: Vec3, range: number): boolean {
    return distanceSquared(seenPositionOf(this.arena.units, viewer, eye), point) <= range * range;
  }

  private spots(team: number, unit: number): boolean {
    const { tick, units } = this.arena;
    if (this.spottedTick !== tick) for (const known of this.spotted) known.clear();
    this.spottedTick = tick;
    const isSpotted = this.spotted[team].get(unit) ?? this.spotsPoint(team, seenPositionOf(units, unit, place));
    this.spotted[team].set(unit, isSpotted);
    return isSpotted;
  }

  private spotsPoint(team: number, point: Vec3): boolean {
    const { units } = this.arena;
    return this.spotters[team].some(
      (spotter) => isAlive(units, spotter) && this.isWithin(spotter, point, units.settings[spotter].spotter ?? 0),
    );
  }
}
