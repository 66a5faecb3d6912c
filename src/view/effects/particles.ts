import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial";
import { Color3 } from "@babylonjs/core/Maths/math.color";
import { Matrix } from "@babylonjs/core/Maths/math.vector";
import { type Vec3, vec3 } from "../../math/vec3.ts";
import { isInWater, type Scene, WATER_LEVEL } from "../../protocol/scene.ts";
import { heightAt, normalAt, type Terrain } from "../../terrain/terrain.ts";
import { type Rgb, toColor3, WHITE } from "../colour.ts";
import { Instances } from "../instances.ts";
import { MeshBuilder } from "../models/mesh-builder.ts";
import { chunk, lump } from "../models/scenery.ts";
import { Strokes } from "../strokes.ts";
import type { Daylight } from "../world/daylight.ts";
import type { Palette } from "../world/palettes.ts";
import { Shading } from "../world/shading.ts";

const GHOST: Rgb = [0.45, 0.8, 1];

const normal = vec3();
const matrix = new Matrix();

function unlit(builder: MeshBuilder, name: string, daylight: Daylight, blended: boolean): Instances {
  const mesh = builder.toMesh(name, daylight.scene);
  const material = new StandardMaterial(name, daylight.scene);
  material.disableLighting = true;
  material.emissiveColor = Color3.White();
  if (blended) {
    new Shading(material, daylight.atmosphere, "plain");
    material.emissiveColor = toColor3(daylight.lighting.ambient);
    material.zOffset = -2;
    mesh.hasVertexAlpha = true;
    mesh.alphaIndex = 0;
  }
  mesh.material = material;
  return new Instances(mesh);
}

/** What effects are made of. Each effect adds its pieces afresh for every frame. */
export class Particles {
  /** Sunlit lumps: smoke, dust and debris. */
  readonly puffs: Instances;
  /** Lumps that give their own light. */
  readonly flames: Instances;
  /** Sunlit blocks: debris, rotor blades and flags. */
  readonly chunks: Instances;
  readonly glows: Strokes;
  /** Leaves out flashes, flicker and drifting streaks. */
  reducedMotion = false;
  readonly terrain: Terrain;
  readonly wind: Vec3;
  private readonly blots: Instances;
  private readonly prints: Instances;
  private readonly ghosts: Instances;

  constructor(
    private readonly daylight: Daylight,
    readonly scene: Scene,
    readonly palette: Palette,
  ) {
    this.terrain = scene.terrain;
    this.wind = scene.wind;
    this.chunks = daylight.instances(chunk(), "chunks");
    this.puffs = daylight.instances(lump(), "puffs");
    const smoke = daylight.matte("smoke", "plain");
    // Light gets into smoke, so its shaded side is never dark.
    smoke.emissiveColor = toColor3(daylight.lighting.ambient).scale(0.45);
    this.puffs.mesh.material = smoke;
    this.puffs.mesh.receiveShadows = false;
    this.flames = unlit(lump(), "flames", daylight, false);
    this.blots = unlit(new MeshBuilder().loft(WHITE, 9, [[0, 1, 1]]), "blots", daylight, true);
    this.prints = unlit(new MeshBuilder().loft(WHITE, 4, [[0, 1, 1]]), "prints", daylight, true);
    this.ghosts = unlit(
      new MeshBuilder()
        .loft(WHITE, 4, [
          [0, 3.4, 6],
          [1.2, 3.4, 6],
          [1.9, 2.4, 4],
        ])
        .loft(WHITE, 8, [
          [1.9, 2.4, 2.6],
          [2.9, 1.8, 2],
        ])
        .box(WHITE, [0.35, 0.35, 3], [0, 2.4, 2.5]),
      "ghosts",
      daylight,
      true,
    );
    this.glows = new Strokes(daylight.scene, "glows");
  }

  /** A soft cloud in the day's light, round a point or from it `to` another. */
  mist(point: Vec3, radius: number, colour: Rgb, alpha: number, to: Vec3 = point): void {
    const { ambient } = this.daylight.lighting;
    if (alpha > 0.01)
      this.glows.mist(
        point,
        to,
        radius,
        [colour[0] * ambient[0], colour[1] * ambient[1], colour[2] * ambient[2]],
        alpha,
      );
  }

  /** Lights all that is within `reach` metres of a fire. */
  firelight(point: Vec3, reach: number): void {
    this.daylight.atmosphere.addFirelight(point, reach);
  }

  /** A round stain on the ground. */
  blot(x: number, z: number, width: number, yaw: number, colour: Rgb, alpha: number): void {
    this.blots.add(this.lying(x, z, width, width, yaw), colour, alpha);
  }

  /** An oblong one, its length along `yaw`. */
  print(x: number, z: number, width: number, length: number, yaw: number, colour: Rgb, alpha: number): void {
    this.prints.add(this.lying(x, z, width, length, yaw), colour, alpha);
  }

  /** A see-through tank, standing where there is none. */
  ghost({ x, z }: Vec3, heading: number, alpha: number): void {
    this.ghosts.add(this.lying(x, z, 1, 1, heading), GHOST, 0.6 * alpha);
  }

  /** Shears a flat shape onto the slope under it. */
  private lying(x: number, z: number, width: number, length: number, yaw: number): Matrix {
    normalAt(normal, this.terrain, x, z, length / 2);
    const rise = (alongX: number, alongZ: number): number => -(alongX * normal.x + alongZ * normal.z) / normal.y;
    const surface = isInWater(this.scene.waters, { x, z }) ? WATER_LEVEL : -Infinity;
    const [sin, cos] = [Math.sin(yaw), Math.cos(yaw)];
    matrix.setRowFromFloats(0, cos * width, rise(cos, -sin) * width, -sin * width, 0);
    matrix.setRowFromFloats(1, 0, 1, 0, 0);
    matrix.setRowFromFloats(2, sin * length, rise(sin, cos) * length, cos * length, 0);
    return matrix.setRowFromFloats(3, x, Math.max(heightAt(this.terrain, x, z), surface) + 0.06, z, 1);
  }

  commit(): void {
    for (const batch of [this.puffs, this.chunks, this.flames, this.glows, this.blots, this.prints, this.ghosts])
      batch.commit();
  }
}

/** A puff's size through its life, 0 to 1: it swells at once and dwindles to nothing. */
export function swell(life: number): number {
  return life <= 0 || life >= 1 ? 0 : Math.min(1, Math.sqrt(life * 7)) * (1 - life * life);
}
