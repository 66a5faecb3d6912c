import { Matrix } from "@babylonjs/core/Maths/math.vector.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { innerBounds, instanceBounds, type LocalBounds, outerBounds } from "./bounds.ts";
import { Placement } from "./placement.ts";
import { worldMatrixOf } from "./world-matrix.ts";

export type Side = "target" | "ally";

/** Seconds between measurements of a node, whose model may load or change after it is first listed. */
const MEASURE_INTERVAL = 1;

const instance = /* @__PURE__ */ new Matrix();

/** One box or sphere of a listed node. */
export class Part extends Placement {
  /** The `updateFlag` of the matrix by which it was placed. */
  placedAt = Number.NaN;
  /** The latest reading of a list that had it, by which a node that is listed twice counts once. */
  listedIn = -1;

  constructor(
    readonly root: TransformNode,
    public bounds: LocalBounds,
  ) {
    super();
  }
}

type NodeReading = { parts: Part[]; measuredAt: number; readIn: number };
type MeshReading = { bounds: LocalBounds; world: Matrix; readIn: number };

/**
 * Reads each node once a frame, for all of a scene's gunners.
 *
 * It gives no velocities. The gunner finds them from positions, which are true however a node is moved, while a body
 * that is teleported, animated or held back by friction reports a velocity that it does not have.
 */
export class UnitReader {
  private time = 0;
  private frame = 0;
  private readonly nodes: Record<Side, WeakMap<TransformNode, NodeReading>> = {
    target: new WeakMap(),
    ally: new WeakMap(),
  };
  private readonly meshes = new WeakMap<Mesh, MeshReading>();

  advance(dt: number): void {
    this.time += dt;
    this.frame++;
  }

  /** A target has one part, and an ally one for each of its bodies. */
  read(node: TransformNode, side: Side): Part[] {
    let reading = this.nodes[side].get(node);
    if (reading?.readIn === this.frame) return reading.parts;
    if (!reading || this.time - reading.measuredAt >= MEASURE_INTERVAL || reading.parts.some(isDisposed))
      reading = this.measure(node, side, reading?.parts);
    reading.readIn = this.frame;
    for (const part of reading.parts) {
      const world = worldMatrixOf(part.bounds.node);
      if (world.updateFlag === part.placedAt) continue;
      part.place(part.bounds, world, node.getWorldMatrix());
      part.placedAt = world.updateFlag;
    }
    return reading.parts;
  }

  /** Places a thin instance, and says whether it is drawn. */
  readInstance(out: Placement, mesh: Mesh, index: number): boolean {
    let reading = this.meshes.get(mesh);
    if (reading?.readIn !== this.frame) {
      reading = { world: worldMatrixOf(mesh), bounds: instanceBounds(mesh), readIn: this.frame };
      this.meshes.set(mesh, reading);
    }
    // `thinInstanceGetWorldMatrices` goes stale when a game writes to the buffer itself.
    const { matrixData, instancesCount } = mesh._thinInstanceDataStorage;
    if (!matrixData || index >= instancesCount) return false;
    return out.place(
      reading.bounds,
      Matrix.FromArrayToRef(matrixData, 16 * index, instance).multiplyToRef(reading.world, instance),
    );
  }

  /** Parts are kept, since the squad knows an ally's further bodies by them. */
  private measure(node: TransformNode, side: Side, before: Part[] = []): NodeReading {
    const parts = (side === "target" ? [innerBounds(node)] : outerBounds(node)).map((bounds, index) =>
      Object.assign(before[index] ?? new Part(node, bounds), { bounds, placedAt: Number.NaN }),
    );
    const reading = { parts, measuredAt: this.time, readIn: this.frame };
    this.nodes[side].set(node, reading);
    return reading;
  }
}

function isDisposed({ bounds }: Part): boolean {
  return bounds.node.isDisposed();
}
