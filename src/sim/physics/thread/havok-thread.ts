import { writeVector } from "../../../math/rows.ts";
import { type Vec3, ZERO } from "../../../math/vec3.ts";
import { type Channel, Order, OrderField, orderAt, RING, Signal } from "./channel.ts";

/** The sim's end of the channel. Orders are obeyed in the order in which they were given. */
export class HavokThread {
  private given: number;
  /** As it was when last looked at. */
  private obeyed: number;

  constructor(readonly channel: Channel) {
    this.given = this.obeyed = channel.signals[Signal.obeyed];
  }

  get heapBytes(): number {
    return 1024 * Atomics.load(this.channel.signals, Signal.heap);
  }

  /** Notes an order, and gives its place in `channel.orders`, where any more of it must be written at once. */
  order(kind: number, index = 0, vector: Vec3 = ZERO): number {
    const { orders } = this.channel;
    if (((this.given - this.obeyed) | 0) === RING) this.waitFor(this.send());
    const at = orderAt(this.given);
    orders[at + OrderField.kind] = kind;
    orders[at + OrderField.index] = index;
    writeVector(orders, at + OrderField.first, vector);
    this.given = (this.given + 1) | 0;
    return at;
  }

  /** Wakes the thread to the orders so far, and gives the count to wait for. */
  send(): number {
    Atomics.store(this.channel.signals, Signal.given, this.given);
    Atomics.notify(this.channel.signals, Signal.given);
    return this.given;
  }

  waitFor(count: number): void {
    const { signals } = this.channel;
    for (;;) {
      this.obeyed = Atomics.load(signals, Signal.obeyed);
      if (Atomics.load(signals, Signal.failed) === 1) throw new Error("Havok failed, in its own thread.");
      if (((this.obeyed - count) | 0) >= 0) return;
      Atomics.wait(signals, Signal.obeyed, this.obeyed);
    }
  }

  stop(): void {
    this.order(Order.stop);
    this.send();
  }
}
