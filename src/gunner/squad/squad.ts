import type { VectorLike } from "../../ballistics/options.ts";
import { readVector, reject } from "../../ballistics/validate.ts";
import { addScaled, vec3 } from "../../math/vec3.ts";
import { isUsable } from "../../tracking/input.ts";
import type { FiredShot, Gunner, Squad, SquadShot } from "../api.ts";
import type { FireControl } from "../fire-control.ts";
import { Turrets } from "../mount/turrets.ts";
import * as Flag from "./flag.ts";
import type { World } from "./frame.ts";
import { IncomingDamage } from "./incoming-damage.ts";
import { Intake } from "./intake.ts";
import { KnownPath } from "./known-path.ts";
import { FEW, ListReadings } from "./list-readings.ts";
import * as Row from "./row.ts";
import { Schedule } from "./schedule.ts";
import { type Senses, Sensors } from "./sensors.ts";
import { Surroundings } from "./surroundings.ts";
import { Units } from "./units.ts";

/** Seconds for which a unit that is no longer listed is remembered, in case it was only hidden. */
const MEMORY = 3;
/** Seconds between looks for units to forget, and for trackers that nobody needs. */
const TIDYING = 0.25;

const NOBODY: never[] = [];

/** What a squad needs of its gunners. */
type Crewman = Gunner & { isPlaced: boolean; control: FireControl; step(): readonly FiredShot[] };

/** The library's world: it reads each unit once, wakes the gunners that have work, and gives back their shots. */
export class SquadState implements Squad {
  /** Seconds. */
  time = 0;
  /** Counts the calls of `update`. */
  frame = 0;
  /** Seconds: the length of this frame, and whether the game gave a usable one. */
  dt = 0;
  isTimed = true;
  readonly units: Units = new Units();
  readonly readings: ListReadings = new ListReadings(this.units);
  readonly sensors: Sensors = new Sensors(this.readings);
  readonly surroundings: Surroundings = new Surroundings(this.units.space);
  readonly incoming: IncomingDamage = new IncomingDamage();
  readonly schedule: Schedule = new Schedule(new Turrets(0));
  /** Counts the gunners that have ever joined. */
  joined = 0;
  /** In the order in which they joined. */
  private members: Crewman[] = [];
  private readonly intake = new Intake(this.units);
  private readonly freeSeats: number[] = [];
  private readonly knownPaths: (KnownPath | undefined)[] = [];
  /** The senses that have met every enemy of the latest reading. */
  private readonly introduced: Senses[] = [];
  private readonly due: number[] = [];
  private tidiedAt = 0;

  get tracked(): number {
    return this.units.enemies.units.size + this.units.allies.units.size;
  }

  update<Id>(dt: number, world?: World<Id>): SquadShot<Id>[] {
    this.advance(dt);
    const shots: SquadShot<Id>[] = [];
    if (world === undefined) return shots;
    try {
      this.read(world);
      for (const member of this.members) {
        if (!member.isPlaced) continue;
        for (const shot of member.step()) shots.push({ ...shot, gunner: member } as SquadShot<Id>);
      }
    } finally {
      this.endReading();
    }
    return shots;
  }

  forget(id: unknown): void {
    for (const { units } of [this.units.enemies, this.units.allies]) {
      const unit = units.get(id);
      if (unit !== undefined) this.release(unit);
    }
  }

  shiftOrigin(offset: VectorLike): void {
    const { origin } = this.units.space;
    addScaled(origin, origin, readVector(vec3(), offset, "offset"), 1);
  }

  /** A squad's first gunner settles whether its world is flat. */
  checkPlane(isFlat: boolean): void {
    const { space } = this.units;
    if (this.joined === 0 && isFlat !== space.isFlat) {
      for (const { units } of [this.units.enemies, this.units.allies])
        for (const unit of units.values()) this.release(unit);
      space.isFlat = isFlat;
    }
    if (isFlat !== space.isFlat)
      throw new RangeError("plane must be the same for all the gunners of a squad, and cannot be changed");
  }

  /** Gives the new gunner's seat. */
  join(member: Crewman): number {
    this.joined++;
    const seat = this.freeSeats.pop() ?? this.members.length;
    this.members.push(member);
    return seat;
  }

  /** The list is replaced, since a game's callback may dispose of a gunner while it is being gone through. */
  leave(member: Gunner, seat: number): void {
    this.members = this.members.filter((each) => each !== member);
    this.freeSeats.push(seat);
  }

  /** Takes in a world, for the gunners that step before `endReading`. */
  read(world: World): void {
    const { units, intake, sensors, time, due } = this;
    if (typeof world !== "object" || world === null) reject("targets", "a list", undefined);
    this.surroundings.read(world);
    intake.read(world.targets, world.allies ?? NOBODY, time, this.dt);
    this.introduced.length = 0;
    // Shells that are flying to where a unit was will not harm it.
    for (const unit of intake.jumped) this.incoming.forget(unit);
    for (const unit of intake.reborn) this.unlearn(unit);
    const { fresh, freshCount } = intake;
    const { allies } = units;
    for (let index = 0; index < freshCount && sensors.followed.size > 0; index++) {
      const unit = fresh[index];
      if (sensors.isDue(unit, time) || (units.has(unit, Flag.JOLTED | Flag.JUMPED) && sensors.isFollowed(unit)))
        due.push(unit);
    }
    if (due.length > 0) for (const unit of due.splice(0).sort(units.byPlace)) sensors.report(unit);
    for (let index = 0; index < allies.count && allies.units.size <= FEW; index++)
      sensors.exact.of(allies.listed[index]);
  }

  endReading(): void {
    this.surroundings.world = undefined;
    this.units.enemies.end();
    this.units.allies.end();
  }

  /** While enemies are few, learning starts on first sight, and not when a gunner gets round to one. */
  introduce(senses: Senses): void {
    const { units, introduced } = this;
    const { listed, count } = units.enemies;
    const { trackers, createModel } = senses;
    if (units.enemies.units.size > FEW) return;
    for (const other of introduced) if (other.trackers === trackers && other.createModel === createModel) return;
    introduced.push(senses);
    const strangers: number[] = [];
    for (let index = 0; index < count; index++) {
      const unit = listed[index];
      if (units.has(unit, Flag.HAS_PATH)) continue;
      const tracker = trackers.of(unit);
      if (tracker.hasVelocity && !tracker.existing(createModel)) strangers.push(unit);
    }
    for (const unit of strangers.sort(units.byPlace)) trackers.current(unit).forecaster(createModel);
  }

  knownPathOf(unit: number): KnownPath | undefined {
    const { units, knownPaths } = this;
    if (!units.has(unit, Flag.HAS_PATH)) return undefined;
    while (knownPaths.length <= unit) knownPaths.push(undefined);
    knownPaths[unit] ??= new KnownPath(units, unit);
    return knownPaths[unit];
  }

  private advance(dt: number): void {
    if (typeof dt !== "number") reject("dt", "a number of seconds", dt);
    this.isTimed = isUsable(dt) && dt >= 0;
    // A frame whose length is unknown has still passed, and most likely took as long as the last.
    if (this.isTimed) this.dt = dt;
    this.sensors.reschedule();
    if (this.time - this.tidiedAt >= TIDYING) this.tidy();
    this.readings.time = this.time += this.dt;
    this.frame++;
  }

  private tidy(): void {
    const { units, sensors, time, members } = this;
    const gone = [...sensors.followed].filter((unit) => {
      const seenAt = units.at(unit, Row.TIME);
      return seenAt < time && seenAt >= this.tidiedAt;
    });
    for (const unit of gone.sort(units.byPlace)) sensors.close(unit);
    this.tidiedAt = time;
    for (let unit = 1; unit < units.ids.length; unit++)
      if (time - units.at(unit, Row.TIME) >= MEMORY) this.release(unit);
    if (units.enemies.units.size <= FEW || sensors.followed.size <= FEW + members.length) return;
    const engaged = new Set(members.map(({ control }) => control.engagement?.target));
    for (const unit of sensors.followed)
      if (!(engaged.has(unit) || sensors.isAwaited(unit) || this.readings.isFew(unit))) sensors.forget(unit);
  }

  private unlearn(unit: number): void {
    this.sensors.forget(unit);
    this.incoming.forget(unit);
  }

  private release(unit: number): void {
    this.unlearn(unit);
    if (this.knownPaths[unit]) this.knownPaths[unit] = undefined;
    this.units.release(unit, this.time);
  }
}

export function createSquad(): Squad {
  return new SquadState();
}
