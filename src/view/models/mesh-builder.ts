import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector";
import { Mesh } from "@babylonjs/core/Meshes/mesh";
import { VertexData } from "@babylonjs/core/Meshes/mesh.vertexData";
import type { Scene } from "@babylonjs/core/scene";
import type { Vec3 } from "../../math/vec3.ts";
import { Finish, type Paint } from "../colour.ts";
import { hash01 } from "../hash.ts";

export type Triple = [number, number, number];

/** A cross-section of a solid: its height, its extent along x and z, and how far forward it is shifted. */
export type CrossSection = [y: number, width: number, length: number, forward?: number];

export const RECTANGLE = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];

const placed = new Vector3();

function polygon(sides: number): number[][] {
  const angles = Array.from({ length: sides }, (_, corner) => ((corner + 0.5) * 2 * Math.PI) / sides);
  return angles.map((angle) => [Math.cos(angle), Math.sin(angle)]);
}

/** Builds a flat-shaded, vertex-coloured model out of simple solids. */
export class MeshBuilder {
  /** Three numbers for each corner of each triangle, and four of colour. */
  readonly positions: number[] = [];
  readonly colours: number[] = [];
  /** Where all that is added from now on is put. */
  frame: Matrix = Matrix.Identity();

  /**
   * A solid through some sections from the bottom up, with 4 sides for a box. It is turned by `turn` (pitch, yaw and
   * roll, in radians) and then moved to `at`. `roughness` shifts each corner by up to that many metres.
   */
  loft(
    colour: Paint,
    sides: number,
    sections: CrossSection[],
    at: Triple = [0, 0, 0],
    turn: Triple = [0, 0, 0],
    roughness = 0,
  ): this {
    const world = Matrix.RotationYawPitchRoll(turn[1], turn[0], turn[2]).setTranslationFromFloats(...at);
    const outline = sides === 4 ? RECTANGLE : polygon(sides);
    const seed = this.positions.length;
    const rings = sections.map(([y, width, length, forward = 0], ring) =>
      outline.map(([x, z], corner) => {
        const shift = (axis: number): number => (hash01(seed + axis, ring, corner) - 0.5) * 2 * roughness;
        const point = new Vector3((x * width) / 2 + shift(0), y + shift(1), (z * length) / 2 + forward + shift(2));
        return Vector3.TransformCoordinates(point, world);
      }),
    );
    return this.skin(rings, () => colour)
      .face(colour, rings[rings.length - 1])
      .face(colour, rings[0].toReversed());
  }

  /** The sides between some rings of corners, from the bottom up. */
  skin(rings: Vec3[][], colourOf: (ring: number, corner: number) => Paint): this {
    for (const [ring, upper] of rings.slice(1).entries()) {
      const lower = rings[ring];
      for (let corner = 0; corner < lower.length; corner++) {
        const next = (corner + 1) % lower.length;
        this.face(colourOf(ring, corner), [lower[corner], lower[next], upper[next], upper[corner]]);
      }
    }
    return this;
  }

  box(colour: Paint, [width, height, length]: Triple, at: Triple, turn?: Triple): this {
    return this.loft(
      colour,
      4,
      [
        [-height / 2, width, length],
        [height / 2, width, length],
      ],
      at,
      turn,
    );
  }

  /** A round solid along +z, through pairs of distance and diameter. */
  tube(colour: Paint, profile: [number, number][], at: Triple = [0, 0, 0], yaw = 0): this {
    return this.loft(
      colour,
      8,
      profile.map(([along, width]) => [along, width, width]),
      at,
      [Math.PI / 2, yaw, 0],
    );
  }

  /** A faceted ball. */
  lump(colour: Paint, size: number, at: Triple = [0, 0, 0], sides = 6): this {
    const rings: CrossSection[] = [
      [-0.46, 0.45],
      [-0.18, 1],
      [0.2, 0.95],
      [0.48, 0.4],
    ].map(([y, width]) => [y * size, width * size, width * size]);
    return this.loft(colour, sides, rings, at, [0, 0, 0], size * 0.07);
  }

  /** A square bar between two points. */
  strut(colour: Paint, thickness: number, from: Triple, to: Triple): this {
    const [x, y, z] = to.map((end, axis) => end - from[axis]);
    const sections: CrossSection[] = [0, Math.hypot(x, y, z)].map((along) => [along, thickness, thickness]);
    return this.loft(colour, 4, sections, from, [Math.atan2(Math.hypot(x, z), y), Math.atan2(x, z), 0]);
  }

  /** A convex polygon whose corners go anticlockwise, seen from outside. */
  face([red, green, blue, finish = Finish.tinted]: Paint, corners: Vec3[]): this {
    for (let corner = 2; corner < corners.length; corner++) {
      for (const { x, y, z } of [corners[0], corners[corner - 1], corners[corner]]) {
        Vector3.TransformCoordinatesFromFloatsToRef(x, y, z, this.frame, placed);
        this.positions.push(placed.x, placed.y, placed.z);
        this.colours.push(red, green, blue, finish);
      }
    }
    return this;
  }

  toMesh(name: string, scene: Scene): Mesh {
    const { positions, colours } = this;
    const indices = Array.from({ length: positions.length / 3 }, (_, index) => index);
    const normals: number[] = [];
    VertexData.ComputeNormals(positions, indices, normals);
    const mesh = new Mesh(name, scene);
    Object.assign(new VertexData(), { positions, indices, normals, colors: colours }).applyToMesh(mesh);
    return mesh;
  }
}
