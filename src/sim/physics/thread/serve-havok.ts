import { quat } from "../../../math/quat.ts";
import { readQuat, readVector, writeQuat, writeVector } from "../../../math/rows.ts";
import { vec3 } from "../../../math/vec3.ts";
import { type Havok, instantiateHavok } from "../havok.ts";
import { HullBodies } from "../hull-bodies.ts";
import { ShellBodies } from "../shell-bodies.ts";
import {
  HULL_STRIDE,
  HullField,
  Order,
  OrderField,
  orderAt,
  SHELL_POSITION_STRIDE,
  Signal,
  type ThreadSetup,
} from "./channel.ts";

const first = vec3();
const second = vec3();
const rotation = quat();

/** The two worlds that move, in a thread of their own. */
class ServedWorlds {
  private readonly hulls: HullBodies;
  private readonly shells: ShellBodies;
  /** By unit: 1 while its body is in the world. */
  private readonly isAdded: Uint8Array;
  private slots = 0;

  constructor(
    havok: Havok,
    private readonly setup: ThreadSetup,
  ) {
    this.hulls = new HullBodies(havok, setup.layout);
    this.shells = new ShellBodies(havok, setup.gravity);
    this.isAdded = new Uint8Array(setup.layout.order.length);
  }

  obey(kind: number, at: number): void {
    const { hulls, shells, isAdded } = this;
    const { orders } = this.setup.channel;
    const index = orders[at + OrderField.index] | 0;
    readVector(orders, at + OrderField.first, first);
    if (kind === Order.setHullVelocity) hulls.setVelocity(index, first);
    else if (kind === Order.setHullSpin) hulls.setSpin(index, first);
    else if (kind === Order.setShellVelocity) shells.setVelocity(index, first);
    else if (kind === Order.release) shells.release(index);
    else if (kind === Order.launch) {
      shells.launch(index, first, readVector(orders, at + OrderField.second, second), orders[at + OrderField.number]);
      this.slots = Math.max(this.slots, index + 1);
    } else if (kind === Order.fetchMotion) this.writeMotion(index);
    else if (kind === Order.stepHulls) this.stepHulls();
    else if (kind === Order.stepShells) this.stepShells();
    else if (kind === Order.removeSection) hulls.removeSection(index);
    else {
      readQuat(orders, at + OrderField.second, rotation);
      if (kind === Order.addHull) hulls.add(index, first, rotation);
      else if (kind === Order.placeHull) hulls.place(index, first, rotation);
      else hulls.remove(index);
      isAdded[index] = Number(kind !== Order.removeHull);
    }
  }

  private stepHulls(): void {
    const { hulls, isAdded } = this;
    const { layout, channel } = this.setup;
    hulls.step();
    for (let rank = 0; rank < layout.order.length; rank++) {
      const unit = layout.order[rank];
      if (isAdded[unit] === 0) continue;
      writeVector(channel.hulls, rank * HULL_STRIDE + HullField.position, hulls.position(unit, first));
      writeQuat(channel.hulls, rank * HULL_STRIDE + HullField.rotation, hulls.rotation(unit, rotation));
    }
  }

  private writeMotion(unit: number): void {
    const { layout, channel } = this.setup;
    const at = layout.ranks[unit] * HULL_STRIDE;
    writeVector(channel.hulls, at + HullField.velocity, this.hulls.velocity(unit, first));
    writeVector(channel.hulls, at + HullField.spin, this.hulls.spin(unit, first));
  }

  private stepShells(): void {
    const { shells, slots } = this;
    const rows = this.setup.channel.shells;
    shells.step();
    for (let slot = 0; slot < slots; slot++)
      writeVector(rows, slot * SHELL_POSITION_STRIDE, shells.position(slot, first));
  }
}

/** Havok's end of the channel. After `onReady` it holds its thread until it is told to stop. */
export async function serveHavok(setup: ThreadSetup, onReady: () => void): Promise<void> {
  const { signals, orders } = setup.channel;
  const havok = await instantiateHavok(setup.havok);
  const worlds = new ServedWorlds(havok, setup);
  const report = (obeyed: number): void => {
    Atomics.store(signals, Signal.heap, havok.HEAPU8.length / 1024);
    Atomics.store(signals, Signal.obeyed, obeyed);
    Atomics.notify(signals, Signal.obeyed);
  };
  onReady();
  try {
    for (let obeyed = signals[Signal.obeyed]; ; ) {
      Atomics.wait(signals, Signal.given, obeyed);
      for (const given = Atomics.load(signals, Signal.given); obeyed !== given; ) {
        const at = orderAt(obeyed);
        const kind = orders[at + OrderField.kind];
        if (kind === Order.stop) return;
        worlds.obey(kind, at);
        obeyed = (obeyed + 1) | 0;
        if (kind === Order.stepHulls || obeyed === given) report(obeyed);
      }
    }
  } catch (error) {
    // The sim may be about to wait for the count that it last saw.
    Atomics.store(signals, Signal.failed, 1);
    report(Atomics.load(signals, Signal.obeyed) + 1);
    console.error(error);
  }
}
