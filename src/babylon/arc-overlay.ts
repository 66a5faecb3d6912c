import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateSphere } from "@babylonjs/core/Meshes/Builders/sphereBuilder.js";
import { CreateTube } from "@babylonjs/core/Meshes/Builders/tubeBuilder.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { positionAt } from "../ballistics/flight/trajectory.ts";
import type { Solution } from "../ballistics/shot.ts";
import { clamp } from "../math/scalar.ts";
import { distance, dot, subtract, type Vec3, vec3 } from "../math/vec3.ts";

const CLEAR = "#ffe680";
const BLOCKED = "#ff3b30";
/** Points along each part of the arc. */
const POINTS = 24;
/** The tube's radius as a fraction of the camera's distance, which is about a pixel; and the markers' as a multiple of it. */
const THICKNESS = 0.0012;
const MARKER = 4;
/** Metres: the shortest part that is drawn. A tube needs a direction. */
const SHORTEST = 0.01;

const point = /* @__PURE__ */ vec3();

/** Draws one planned shot: its arc, a dot at the intercept, and red from where it is blocked. */
export class ArcOverlay {
  private readonly clear: StandardMaterial;
  private readonly blocked: StandardMaterial;
  private readonly clearArc: Mesh;
  private readonly blockedArc: Mesh;
  private readonly intercept: Mesh;
  private readonly obstruction: Mesh;
  private readonly meshes: Mesh[] = [];
  private readonly path = Array.from({ length: POINTS }, (_, index) => new Vector3(0, 0, index));

  constructor(private readonly scene: Scene) {
    const tube = (name: string): Mesh => CreateTube(name, { path: this.path, tessellation: 5, updatable: true }, scene);
    const ball = (name: string): Mesh => CreateSphere(name, { diameter: 2, segments: 6 }, scene);
    this.clear = unlit("arcOverlay.clear", CLEAR, scene);
    this.blocked = unlit("arcOverlay.blocked", BLOCKED, scene);
    this.clearArc = this.adopt(tube("arcOverlay.arc"), this.clear);
    this.blockedArc = this.adopt(tube("arcOverlay.blockedArc"), this.blocked);
    this.intercept = this.adopt(ball("arcOverlay.intercept"), this.clear);
    this.obstruction = this.adopt(ball("arcOverlay.obstruction"), this.blocked);
  }

  /** Takes an aim's `plan` and `blockedAt`, or any solver's solution. Null hides it. */
  show(plan: Solution | null, blockedAt: Vec3 | null = null): void {
    if (!plan) {
      for (const mesh of this.meshes) mesh.isVisible = false;
      return;
    }
    const eye = this.scene.activeCamera?.globalPosition ?? plan.start;
    const radiusAt = (place: Vec3): number => THICKNESS * Math.max(distance(eye, place), 1);
    const split = blockedAt ? timeNearest(plan, blockedAt) : plan.time;
    this.drawArc(this.clearArc, plan, 0, split, radiusAt);
    this.drawArc(this.blockedArc, plan, split, plan.time, radiusAt);
    this.intercept.material = blockedAt ? this.blocked : this.clear;
    for (const [mesh, place] of [[this.intercept, plan.point] as const, [this.obstruction, blockedAt] as const]) {
      mesh.isVisible = place !== null;
      if (!place) continue;
      mesh.position.set(place.x, place.y, place.z);
      mesh.scaling.setAll(MARKER * radiusAt(place));
    }
  }

  dispose(): void {
    for (const part of [...this.meshes, this.clear, this.blocked]) part.dispose();
  }

  private adopt(mesh: Mesh, material: StandardMaterial): Mesh {
    mesh.material = material;
    mesh.isVisible = mesh.isPickable = mesh.applyFog = false;
    mesh.doNotSerialize = true;
    this.meshes.push(mesh);
    return mesh;
  }

  /** Draws the flight between two times. */
  private drawArc(instance: Mesh, plan: Solution, from: number, to: number, radiusAt: (place: Vec3) => number): void {
    const { path } = this;
    instance.isVisible = to > from;
    if (!instance.isVisible) return;
    for (const [index, place] of path.entries()) positionAt(plan, from + ((to - from) * index) / (POINTS - 1), place);
    instance.isVisible = Vector3.Distance(path[0], path[POINTS / 2]) > SHORTEST;
    if (instance.isVisible) CreateTube("", { path, radiusFunction: (index) => radiusAt(path[index]), instance });
  }
}

function unlit(name: string, colour: string, scene: Scene): StandardMaterial {
  const material = new StandardMaterial(name, scene);
  material.emissiveColor = Color3.FromHexString(colour);
  material.disableLighting = material.doNotSerialize = true;
  return material;
}

/** Seconds into the flight at which it passes nearest to a place. */
function timeNearest(plan: Solution, place: Vec3): number {
  const span = plan.time / POINTS;
  let best = { time: 0, gap: Infinity };
  for (let index = 0; index < POINTS; index++) {
    const from = positionAt(plan, index * span);
    const chord = subtract(vec3(), positionAt(plan, (index + 1) * span, point), from);
    const fraction = clamp(dot(subtract(point, place, from), chord) / dot(chord, chord) || 0, 0, 1);
    const time = (index + fraction) * span;
    const gap = distance(positionAt(plan, time, point), place);
    if (gap < best.gap) best = { time, gap };
  }
  return best.time;
}
