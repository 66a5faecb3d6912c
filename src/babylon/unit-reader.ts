import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { UnitState } from "../gunner/squad/frame.ts";
import { innerBounds, type LocalBounds, outerBounds } from "./bounds.ts";

export type Side = "target" | "ally";

type Reading = { bounds: LocalBounds; measuredAt: number; state: UnitState; readAt: number };

/** Seconds between measurements of a node, whose model may load or change after it is first listed. */
const MEASURE_INTERVAL = 1;

const scaling = /* @__PURE__ */ new Vector3();

/**
 * Reads each node once a frame, for all of a scene's gunners.
 *
 * It gives no velocities. The gunner finds them from positions, which are true however a node is moved, while a body
 * that is teleported, animated or held back by friction reports a velocity that it does not have.
 */
export class UnitReader {
  private time = 0;
  private readonly readings: Record<Side, WeakMap<TransformNode, Reading>> = {
    target: new WeakMap(),
    ally: new WeakMap(),
  };

  advance(dt: number): void {
    this.time += dt;
  }

  read<Node extends TransformNode>(node: Node, side: Side): UnitState<Node> {
    const { time } = this;
    let reading = this.readings[side].get(node);
    if (reading?.readAt === time) return reading.state as UnitState<Node>;
    if (!reading || time - reading.measuredAt >= MEASURE_INTERVAL || reading.bounds.node.isDisposed()) {
      const bounds = side === "target" ? innerBounds(node) : outerBounds(node);
      reading = { bounds, measuredAt: time, state: place(node, bounds), readAt: time };
      this.readings[side].set(node, reading);
    } else {
      reading.state = place(node, reading.bounds);
      reading.readAt = time;
    }
    return reading.state as UnitState<Node>;
  }
}

function place(id: TransformNode, { node, centre, half, isSphere, isScaled }: LocalBounds): UnitState {
  // Forced, since Babylon keeps one world matrix for a whole frame, however the node or its parents move after that.
  const world = node.computeWorldMatrix(true);
  const [position, rotation] = [new Vector3(), new Quaternion()];
  world.decompose(scaling, rotation, position);
  if (isScaled) Vector3.TransformCoordinatesToRef(centre, world, position);
  else position.addInPlace(centre.applyRotationQuaternion(rotation));
  const [x, y, z] = (isScaled ? half.multiply(scaling) : half).asArray().map(Math.abs);
  return isSphere
    ? { id, position, radius: Math.min(x, y, z) }
    : { id, position, rotation, size: { x: 2 * x, y: 2 * y, z: 2 * z } };
}
