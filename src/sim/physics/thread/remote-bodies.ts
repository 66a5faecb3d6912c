import type { Quat } from "../../../math/quat.ts";
import { readQuat, readVector, writeQuat, writeVector } from "../../../math/rows.ts";
import type { Vec3 } from "../../../math/vec3.ts";
import type { HullLayout, Hulls } from "../hull-bodies.ts";
import type { Projectiles } from "../shell-bodies.ts";
import { HULL_STRIDE, HullField, Order, OrderField, SHELL_POSITION_STRIDE } from "./channel.ts";
import type { HavokThread } from "./havok-thread.ts";

// The sim's stand-ins for bodies that are in Havok's thread.

export class RemoteHulls implements Hulls {
  private stepped = 0;

  constructor(
    private readonly thread: HavokThread,
    private readonly ranks: HullLayout["ranks"],
  ) {}

  add(unit: number, position: Vec3, rotation: Quat): void {
    const { thread } = this;
    writeQuat(thread.channel.orders, thread.order(Order.addHull, unit, position) + OrderField.second, rotation);
  }

  place(unit: number, position: Vec3, rotation: Quat): void {
    const { thread } = this;
    writeQuat(thread.channel.orders, thread.order(Order.placeHull, unit, position) + OrderField.second, rotation);
  }

  remove(unit: number): void {
    this.thread.order(Order.removeHull, unit);
  }

  removeSection(section: number): void {
    this.thread.order(Order.removeSection, section);
  }

  setVelocity(unit: number, velocity: Vec3): void {
    this.thread.order(Order.setHullVelocity, unit, velocity);
  }

  setSpin(unit: number, spin: Vec3): void {
    this.thread.order(Order.setHullSpin, unit, spin);
  }

  step(): void {
    this.thread.order(Order.stepHulls);
    this.stepped = this.thread.send();
  }

  awaitStep(): void {
    this.thread.waitFor(this.stepped);
  }

  position(unit: number, out: Vec3): Vec3 {
    return readVector(this.thread.channel.hulls, this.ranks[unit] * HULL_STRIDE + HullField.position, out);
  }

  rotation(unit: number, out: Quat): Quat {
    return readQuat(this.thread.channel.hulls, this.ranks[unit] * HULL_STRIDE + HullField.rotation, out);
  }

  fetchMotion(units: Iterable<number>): void {
    for (const unit of units) this.thread.order(Order.fetchMotion, unit);
    this.thread.waitFor(this.thread.send());
  }

  velocity(unit: number, out: Vec3): Vec3 {
    return readVector(this.thread.channel.hulls, this.ranks[unit] * HULL_STRIDE + HullField.velocity, out);
  }

  spin(unit: number, out: Vec3): Vec3 {
    return readVector(this.thread.channel.hulls, this.ranks[unit] * HULL_STRIDE + HullField.spin, out);
  }
}

export class RemoteShells implements Projectiles {
  private stepped = 0;

  constructor(private readonly thread: HavokThread) {}

  launch(slot: number, start: Vec3, velocity: Vec3, gravity: number): void {
    const { orders } = this.thread.channel;
    const at = this.thread.order(Order.launch, slot, start);
    writeVector(orders, at + OrderField.second, velocity);
    orders[at + OrderField.number] = gravity;
  }

  release(slot: number): void {
    this.thread.order(Order.release, slot);
  }

  setVelocity(slot: number, velocity: Vec3): void {
    this.thread.order(Order.setShellVelocity, slot, velocity);
  }

  step(): void {
    this.thread.order(Order.stepShells);
    this.stepped = this.thread.send();
  }

  awaitStep(): void {
    this.thread.waitFor(this.stepped);
  }

  position(slot: number, out: Vec3): Vec3 {
    return readVector(this.thread.channel.shells, slot * SHELL_POSITION_STRIDE, out);
  }
}
