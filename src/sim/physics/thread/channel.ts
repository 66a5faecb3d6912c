import type { HullLayout } from "../hull-bodies.ts";

// What the sim and Havok's thread share: a ring of orders going one way, and rows of results coming back.

/** Each is a method of the hulls' or the shells' bodies. */
export const Order = {
  addHull: 0,
  placeHull: 1,
  removeHull: 2,
  removeSection: 3,
  setHullVelocity: 4,
  setHullSpin: 5,
  stepHulls: 6,
  fetchMotion: 7,
  launch: 8,
  release: 9,
  setShellVelocity: 10,
  stepShells: 11,
  stop: 12,
} as const;

/** Offsets within an order: its kind, the unit, slot or section, a vector, and a quaternion or a vector and a number. */
export const OrderField = { kind: 0, index: 1, first: 2, second: 5, number: 8 } as const;
const ORDER_STRIDE = 9;
/** Orders that the ring holds: a power of two, so that the counts may wrap round. */
export const RING = 1 << 15;

/** Where an order is in the ring, by how many came before it. */
export const orderAt = (count: number): number => (count & (RING - 1)) * ORDER_STRIDE;

/** Offsets within a hull's row. Rows are in the order of the units' turns. */
export const HullField = { position: 0, rotation: 3, velocity: 7, spin: 10 } as const;
export const HULL_STRIDE = 13;
export const SHELL_POSITION_STRIDE = 3;
/** Havok's 2 GB of memory would be full before this. */
const MOST_SHELLS = 1 << 21;

/** The counts of orders given and obeyed, whether the thread has failed, and the kilobytes of its Havok's heap. */
export const Signal = { given: 0, obeyed: 1, failed: 2, heap: 3 } as const;

export type Channel = { signals: Int32Array; orders: Float64Array; hulls: Float32Array; shells: Float32Array };

/** All that Havok's thread is started with. `gravity` is the shells' usual, in m/s². */
export type ThreadSetup = { havok: WebAssembly.Module; layout: HullLayout; gravity: number; channel: Channel };

/** Starts a thread that calls `serveHavok`, and resolves once that is ready. */
export type StartThread = (setup: ThreadSetup) => Promise<void>;

/** Pages that are never touched take no memory. */
export function createChannel(units: number): Channel {
  return {
    signals: new Int32Array(new SharedArrayBuffer(4 * Object.keys(Signal).length)),
    orders: new Float64Array(new SharedArrayBuffer(8 * RING * ORDER_STRIDE)),
    hulls: new Float32Array(new SharedArrayBuffer(4 * units * HULL_STRIDE)),
    shells: new Float32Array(new SharedArrayBuffer(4 * MOST_SHELLS * SHELL_POSITION_STRIDE)),
  };
}
