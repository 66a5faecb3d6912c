import { reject } from "../../ballistics/validate.ts";
import { headingOf, type Quat, quat, standing, unrotate } from "../../math/quat.ts";
import { toDegrees, wrapAngle } from "../../math/scalar.ts";
import { distanceToShape, type Shape, sphere } from "../../math/shape.ts";
import { clone, copy, distance, length, lerp, subtract, type Vec3, vec3, ZERO } from "../../math/vec3.ts";
import type { Forecaster } from "../../tracking/forecaster.ts";
import { readUsable } from "../../tracking/input.ts";
import type { Track } from "../../tracking/track.ts";
import type { Tracker } from "../../tracking/tracker.ts";
import type { Battlefield, Bounds, MountMotion } from "../battlefield.ts";
import { type GunnerFrame, readRotation, readShape, type UnitState } from "./frame.ts";
import type { IncomingDamage } from "./incoming-damage.ts";
import type { GunnerConfig } from "../options.ts";
import type { Contact, SquadState } from "./squad.ts";

/** Halvings by which a yes-or-no cast is narrowed to the place where it is blocked. */
const HALVINGS = 5;

const UP = /* @__PURE__ */ vec3(0, 1, 0);
const UNTURNED = /* @__PURE__ */ quat();
const POINT = /* @__PURE__ */ sphere(0);

/** Whether a point is inside a unit's outline, seen from the unit's own above. */
function isOver(point: Vec3, { position, rotation, shape }: Contact): boolean {
  const { x, z } = unrotate(vec3(), rotation, subtract(vec3(), point, position));
  return distanceToShape(vec3(x, 0, z), shape) === 0;
}

/** The battlefield of a game that lists its units afresh in each frame. */
export class FrameBattlefield implements Battlefield<Contact> {
  extent = 0;
  topSpeed = 0;
  largestRadius = 0;
  readonly ground = undefined;
  readonly bounds: Bounds | undefined;
  readonly incoming: IncomingDamage<Contact>;
  /** The frame's own cast. It is let go of when the frame is over. */
  cast: GunnerFrame["blocked"];
  private readonly mount: MountMotion = {
    pivot: vec3(),
    rotation: quat(),
    velocity: vec3(),
    turnRate: 0,
    centre: vec3(),
    shape: POINT,
  };
  private top = 0;
  private mountTime = Number.NaN;
  private readonly listed = new Map<Contact, { side: "enemy" | "ally"; tracker: Tracker }>();

  constructor(
    private readonly squad: SquadState,
    private readonly config: GunnerConfig,
  ) {
    this.bounds = config.bounds;
    this.incoming = squad.incoming;
  }

  get time(): number {
    return this.squad.time;
  }

  /** Takes in a frame. Says whether the gun's own numbers were usable; a unit whose numbers are not is left out. */
  read(frame: GunnerFrame): boolean {
    if (typeof frame?.targets?.[Symbol.iterator] !== "function") reject("targets", "a list", frame?.targets);
    if (frame.blocked && typeof frame.blocked !== "function") reject("blocked", "a function", frame.blocked);
    this.listed.clear();
    this.extent = this.topSpeed = this.largestRadius = 0;
    this.top = -Infinity;
    const isUsable = this.readOwnState(frame);
    let index = 0;
    for (const target of frame.targets) {
      if (target?.id === undefined) reject(`targets[${index}].id`, "anything that tells it from the others", undefined);
      this.list("enemy", target.id, target, `targets[${index++}].`);
    }
    index = 0;
    for (const ally of frame.allies ?? []) this.list("ally", ally?.id ?? index, ally, `allies[${index++}].`);
    return isUsable;
  }

  private readOwnState(frame: GunnerFrame): boolean {
    const { mount, time } = this;
    const heading = headingOf(mount.rotation);
    const shape = readShape(frame, POINT, "");
    const isUsable =
      readUsable(mount.pivot, frame.position, "position") &&
      readUsable(mount.velocity, frame.velocity ?? ZERO, "velocity") &&
      readRotation(mount.rotation, frame.rotation ?? UNTURNED, "");
    if (!(isUsable && shape)) return false;
    copy(mount.centre, mount.pivot);
    mount.shape = shape;
    if (time > this.mountTime)
      mount.turnRate = toDegrees(wrapAngle(headingOf(mount.rotation) - heading)) / (time - this.mountTime);
    this.mountTime = time;
    return true;
  }

  private list(side: "enemy" | "ally", id: unknown, unit: UnitState, name: string): void {
    const { mount, config, time } = this;
    const position = readUsable(vec3(), unit?.position, `${name}position`);
    const contact = this.squad.contact(side, id);
    const shape = readShape(unit, contact.shape, name);
    if (!(position && shape)) return;
    const velocity = unit.velocity && readUsable(vec3(), unit.velocity, `${name}velocity`);
    const tracker = contact.tracker(side === "enemy" ? config.sensor : undefined);
    const { track } = tracker;
    contact.shape = track.shape = shape;
    contact.health = unit.health === undefined || Number.isNaN(unit.health) ? Infinity : unit.health;
    copy(contact.position, position);
    // Learning starts on first sight, and not when the gunner gets round to this target.
    if (side === "enemy") tracker.forecaster(config.createModel);
    tracker.observe({ time, position, velocity });
    // A sphere is taken to face the way that it is going, which is the way that an ally is given most room.
    if (unit.rotation) readRotation(contact.rotation, unit.rotation, name);
    else Object.assign(contact.rotation, shape.isSphere ? standing(track.heading, UP) : UNTURNED);

    const range = distance(position, mount.pivot);
    if (side === "ally" && range < 2 * shape.radius && isOver(mount.pivot, contact)) {
      // A game that lists its whole team lists the gun's own body too.
      copy(mount.centre, position);
      mount.shape = shape;
    } else if (contact.health > 0) this.listed.set(contact, { side, tracker });
    this.extent = Math.max(this.extent, range);
    this.topSpeed = Math.max(this.topSpeed, length(track.velocity), track.topSpeed);
    this.top = Math.max(this.top, position.y + shape.radius);
    this.largestRadius = Math.max(this.largestRadius, shape.radius);
  }

  readMount(out: MountMotion): void {
    const { pivot, rotation, velocity, turnRate, centre, shape } = this.mount;
    copy(out.pivot, pivot);
    copy(out.velocity, velocity);
    copy(out.centre, centre);
    Object.assign(out.rotation, rotation);
    out.turnRate = turnRate;
    out.shape = shape;
  }

  topAt(_x: number, _z: number, seconds: number): number {
    return this.top + this.topSpeed * seconds;
  }

  near(): Contact[] {
    return [...this.listed.keys()];
  }

  side(unit: Contact): "enemy" | "ally" | "none" {
    return this.listed.get(unit)?.side ?? "none";
  }

  position(unit: Contact, out: Vec3): Vec3 {
    return copy(out, unit.position);
  }

  velocity(unit: Contact, out: Vec3): Vec3 {
    return copy(out, this.tracker(unit).track.velocity);
  }

  rotation(unit: Contact, out: Quat): Quat {
    return Object.assign(out, unit.rotation);
  }

  shape(unit: Contact): Shape {
    return unit.shape;
  }

  health(unit: Contact): number {
    return unit.health;
  }

  motionOf(unit: Contact): Track {
    return this.tracker(unit).track;
  }

  tracker(unit: Contact): Tracker {
    return this.listed.get(unit)?.tracker ?? unit.tracker();
  }

  forecaster(unit: Contact): Forecaster {
    return this.tracker(unit).forecaster(this.config.createModel);
  }

  blocked(from: Vec3, to: Vec3): number {
    const { cast } = this;
    // The game gets copies, which it may keep or change.
    const isBlockedBy = (fraction: number): boolean => Boolean(cast?.(clone(from), lerp(vec3(), from, to, fraction)));
    if (!isBlockedBy(1)) return -1;
    let fraction = 0.5;
    for (let halving = 1, step = 0.25; halving < HALVINGS; halving++, step /= 2)
      fraction += isBlockedBy(fraction) ? -step : step;
    return fraction;
  }
}
