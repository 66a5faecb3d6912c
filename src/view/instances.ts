import { Matrix, Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector";
import type { Mesh } from "@babylonjs/core/Meshes/mesh";
import "@babylonjs/core/Meshes/thinInstanceMesh";
import type { Vec3 } from "../math/vec3.ts";
import type { Rgb } from "./colour.ts";

const matrix = new Matrix();
const scaling = new Vector3();
const turning = new Quaternion();
const translation = new Vector3();

/** Any number of copies of one mesh, in one draw call. Add the copies, then `commit`, which also starts a new set. */
export class Instances {
  /** Sixteen numbers for each copy: its matrix, or whatever its shader reads there. */
  protected rows = new Float32Array(16 * 16);
  private colours = new Float32Array(16 * 4);
  private count = 0;
  private grown = true;

  constructor(readonly mesh: Mesh) {
    mesh.alwaysSelectAsActiveMesh = true;
    mesh.doNotSyncBoundingInfo = true;
    mesh.isPickable = false;
    this.commit();
    // Babylon would make the buffers again only as large as their last update, and then every larger one would fail.
    const onRestore = mesh.getEngine().onContextRestoredObservable.add(() => this.allocate());
    mesh.onDisposeObservable.add(() => onRestore.remove());
  }

  private allocate(): void {
    const { mesh } = this;
    const shown = mesh.thinInstanceCount;
    mesh.thinInstanceSetBuffer("matrix", this.rows, 16, false);
    mesh.thinInstanceSetBuffer("color", this.colours, 4, false);
    mesh.thinInstanceCount = shown;
    this.grown = false;
  }

  /** Makes room for one more copy, and gives where its row starts. */
  protected claim(colour: Rgb, alpha: number): number {
    if (this.count * 4 === this.colours.length) {
      this.rows = doubled(this.rows);
      this.colours = doubled(this.colours);
      this.grown = true;
    }
    const at = this.count++ * 4;
    this.colours[at] = colour[0];
    this.colours[at + 1] = colour[1];
    this.colours[at + 2] = colour[2];
    this.colours[at + 3] = alpha;
    return at * 4;
  }

  add(world: Matrix, colour: Rgb, alpha = 1): void {
    const at = this.claim(colour, alpha);
    world.copyToArray(this.rows, at);
  }

  /** `yaw` and `tumble` are radians; `stretch` scales the height beyond `size`. */
  place(position: Vec3, size: number, colour: Rgb, yaw = 0, tumble = 0, stretch = 1): void {
    Quaternion.RotationYawPitchRollToRef(yaw, tumble, 0, turning);
    translation.set(position.x, position.y, position.z);
    this.add(Matrix.ComposeToRef(scaling.set(size, size * stretch, size), turning, translation, matrix), colour);
  }

  /** As `place`, with a size along each of its own axes. */
  placeBox(position: Vec3, size: Vec3, colour: Rgb, yaw = 0, pitch = 0, roll = 0): void {
    this.placeTurned(position, size, colour, Quaternion.RotationYawPitchRollToRef(yaw, pitch, roll, turning));
  }

  placeTurned(position: Vec3, size: Vec3, colour: Rgb, rotation: Quaternion): void {
    translation.set(position.x, position.y, position.z);
    this.add(Matrix.ComposeToRef(scaling.set(size.x, size.y, size.z), rotation, translation, matrix), colour);
  }

  commit(): void {
    const { mesh } = this;
    if (this.grown) {
      this.allocate();
    } else if (this.count > 0) {
      mesh.thinInstancePartialBufferUpdate("matrix", this.rows.subarray(0, this.count * 16), 0);
      mesh.thinInstancePartialBufferUpdate("instanceColor", this.colours.subarray(0, this.count * 4), 0);
    }
    // With a count of zero, Babylon would draw the mesh once, bare.
    mesh.isVisible = this.count > 0;
    mesh.thinInstanceCount = Math.max(this.count, 1);
    this.count = 0;
  }
}

function doubled(buffer: Float32Array): Float32Array<ArrayBuffer> {
  const larger = new Float32Array(buffer.length * 2);
  larger.set(buffer);
  return larger;
}
