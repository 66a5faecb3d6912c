import type { IncomingDamage } from "../../gunner/squad/incoming-damage.ts";
import type { Random } from "../../math/random.ts";
import { entryIntoShape, sphere } from "../../math/shape.ts";
import { addScaled, copy, distance, subtract, vec3 } from "../../math/vec3.ts";
import { TICK } from "../../protocol/rules.ts";
import { Experience } from "../../tracking/experience.ts";
import { extrapolate } from "../../tracking/predictors/turn.ts";
import { Sensor } from "../../tracking/sensor.ts";
import type { Track } from "../../tracking/track.ts";
import { Tracker } from "../../tracking/tracker.ts";
import { seenPositionOf, seenVelocityOf } from "../state/seen.ts";
import { type Shell, shellPosition, shellTangent } from "../state/shells.ts";
import { isAlive, unitsNear } from "../state/units.ts";
import type { GunneryState, Scenery } from "./state.ts";

/** An enemy's shell that is being tracked. Until it `isKnown`, too little has been seen of it to aim by. */
export type RadarContact = {
  readonly shell: Shell;
  readonly tracker: Tracker;
  ticks: number;
  isKnown: boolean;
  isThreat: boolean;
};

/** Ticks of watching that give a shell's acceleration, and between judgements of where it will come down. */
const SETTLING_TICKS = 6;
const JUDGING_TICKS = 15;
/** A shell threatens a unit that it will pass within these metres of: a mortar's blast, and a little more. */
const DANGER = 10;
/** Seconds: how far ahead a shell is followed, and in what steps. */
const FORESIGHT = 30;
const STEP = 0.2;

const observation = { time: 0.5, position: vec3(), velocity: vec3() };
const [from, to, place, velocity, localFrom, localTo] = Array.from({ length: 6 }, () => vec3());
const nearby: number[] = [];

/** One team's tracks of its enemies' shells, for one kind of sensor. It reads only their places and velocities. */
export class ShellRadar {
  /** By the number that stands for a shell among the units: its id, after the tanks'. */
  readonly contacts = new Map<number, RadarContact>();
  /** The latest tick on which a shell became known, or became a threat. */
  alertTick = -1;
  private nextId = 0;
  private readonly experience = new Experience();

  /** `noise` is in metres and m/s, and `delay` in seconds. A round that comes within `killRadius` of a shell destroys it. */
  constructor(
    private readonly arena: GunneryState,
    private readonly scenery: Scenery,
    private readonly team: number,
    private readonly incoming: IncomingDamage,
    private readonly quality: { noise: number; delay: number; killRadius: number; random: Random },
  ) {}

  observe(): void {
    const { shells, tick } = this.arena;
    this.acquire();
    for (const [unit, contact] of this.contacts) {
      const { shell, tracker } = contact;
      if (shell.last) {
        tracker.close();
        this.contacts.delete(unit);
        this.incoming.forget(unit);
        continue;
      }
      observation.time = tick * TICK;
      shellPosition(shells, shell, observation.position);
      shellTangent(shells, shell, this.arena.air, observation.velocity);
      tracker.observe(observation);
      if (tracker.hasVelocity && contact.ticks++ % JUDGING_TICKS === SETTLING_TICKS) this.judge(contact);
    }
  }

  /** Starts a track for each new shell, but for rounds that were themselves fired at one. */
  private acquire(): void {
    const { shells, units } = this.arena;
    const { noise, delay, killRadius, random } = this.quality;
    const { flying, records } = shells;
    const firstNew = flying.findLastIndex((slot) => records[slot].id < this.nextId) + 1;
    for (const slot of flying.slice(firstNew)) {
      const shell = records[slot];
      if (units.teams[shell.shooter] === this.team || shell.prey) continue;
      const sensor = noise > 0 || delay > 0 ? new Sensor(noise, delay, random) : undefined;
      const tracker = new Tracker(sphere(killRadius), false, sensor, this.experience);
      tracker.track.id = units.count + shell.id;
      this.contacts.set(units.count + shell.id, { shell, tracker, ticks: 0, isKnown: false, isThreat: false });
    }
    this.nextId = shells.nextId;
  }

  private judge(contact: RadarContact): void {
    const isThreat = this.threatens(contact.tracker.track);
    if (!contact.isKnown || (isThreat && !contact.isThreat)) this.alertTick = this.arena.tick;
    contact.isKnown = true;
    contact.isThreat = isThreat;
  }

  /** Whether a shell will come near one of the team before it lands, if that holds its course. */
  private threatens(track: Track): boolean {
    const { units } = this.arena;
    const path = extrapolate(track);
    copy(to, track.position);
    for (let time = STEP; time < FORESIGHT && to.y > this.scenery.groundAt(to.x, to.z); time += STEP) {
      copy(from, to);
      path(time, to);
      if (Math.min(from.y, to.y) > units.top + DANGER) continue;
      const reach = distance(from, to) + DANGER + units.largestRadius + units.topSpeed * time;
      for (const unit of unitsNear(units, to.x, to.z, reach, nearby)) {
        if (units.teams[unit] !== this.team || !isAlive(units, unit)) continue;
        addScaled(place, seenPositionOf(units, unit, place), seenVelocityOf(units, unit, velocity), time);
        subtract(localFrom, from, place);
        if (entryIntoShape(localFrom, subtract(localTo, to, place), units.shapes[unit], DANGER) >= 0) return true;
      }
    }
    return false;
  }
}
