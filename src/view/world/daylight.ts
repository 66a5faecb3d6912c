import { DirectionalLight } from "@babylonjs/core/Lights/directionalLight";
import { HemisphericLight } from "@babylonjs/core/Lights/hemisphericLight";
import { ShadowGenerator } from "@babylonjs/core/Lights/Shadows/shadowGenerator";
import "@babylonjs/core/Lights/Shadows/shadowGeneratorSceneComponent";
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial";
import { Color3 } from "@babylonjs/core/Maths/math.color";
import { Vector3 } from "@babylonjs/core/Maths/math.vector";
import type { Mesh } from "@babylonjs/core/Meshes/mesh";
import { Scene } from "@babylonjs/core/scene";
import { clamp } from "../../math/scalar.ts";
import { toColor3 } from "../colour.ts";
import { Instances } from "../instances.ts";
import type { MeshBuilder } from "../models/mesh-builder.ts";
import type { Atmosphere } from "./atmosphere.ts";
import type { Lighting } from "./lighting.ts";
import { Shading, type Surface } from "./shading.ts";

/** The sun, its shadows, the sky's light and the haze, and the matte paint that they fall on. */
export class Daylight {
  private readonly paint: StandardMaterial;
  /** For what turns see-through when it would hide the tank that is followed. */
  readonly coverPaint: StandardMaterial;
  /** Units keep some light of their own in shade and at dusk, so that their teams can be told. */
  readonly unitPaint: StandardMaterial;
  private readonly sun: DirectionalLight;
  private readonly shadows: ShadowGenerator;

  constructor(
    readonly scene: Scene,
    readonly lighting: Lighting,
    readonly atmosphere: Atmosphere,
    shadowTexels: number,
  ) {
    const sky = new HemisphericLight("sky", Vector3.Up(), scene);
    sky.diffuse = toColor3(lighting.skyLight);
    sky.groundColor = toColor3(lighting.bounce);
    this.sun = new DirectionalLight("sun", lighting.sunlight, scene);
    this.sun.diffuse = toColor3(lighting.sun);
    this.sun.intensity = lighting.strength;
    this.shadows = new ShadowGenerator(shadowTexels, this.sun);
    this.shadows.usePercentageCloserFiltering = true;
    this.shadows.filteringQuality = ShadowGenerator.QUALITY_MEDIUM;
    this.shadows.frustumEdgeFalloff = 0.25;
    this.shadows.forceBackFacesOnly = true;
    this.shadows.bias = 0.00005;
    scene.fogMode = Scene.FOGMODE_EXP2;
    scene.fogColor = toColor3(lighting.haze);
    this.paint = this.matte("paint", "model");
    this.unitPaint = this.matte("units", "model");
    this.unitPaint.emissiveColor = Color3.White().scale(0.08 + 0.7 * (1 - lighting.ambient[1]));
    this.coverPaint = this.matte("cover", "cover");
  }

  setShadowTexels(texels: number): void {
    this.shadows.mapSize = texels;
  }

  matte(name: string, surface: Surface): StandardMaterial {
    const material = new StandardMaterial(name, this.scene);
    material.specularColor = Color3.Black();
    new Shading(material, this.atmosphere, surface);
    return material;
  }

  light(builder: MeshBuilder, name: string, castsShadow = true): Mesh {
    const mesh = builder.toMesh(name, this.scene);
    mesh.material = this.paint;
    mesh.receiveShadows = true;
    if (castsShadow) this.shadows.addShadowCaster(mesh);
    return mesh;
  }

  instances(builder: MeshBuilder, name: string, castsShadow = true): Instances {
    return new Instances(this.light(builder, name, castsShadow));
  }

  /** Fits the shadows and the haze to a camera that looks at `focus` from `distance` metres. */
  follow(focus: Vector3, distance: number): void {
    // The map changes size in steps and moves by whole texels, or its edges would crawl.
    const size = 1.3 ** Math.ceil(Math.log(clamp(distance * 3.2, 280, 2000)) / Math.log(1.3));
    const texel = size / this.shadows.mapSize;
    const { sunlight } = this.lighting;
    const across = Vector3.Cross(Vector3.Up(), sunlight).normalize();
    const snap = (axis: Vector3): Vector3 => axis.scale(Math.round(Vector3.Dot(focus, axis) / texel) * texel);
    this.sun.position = snap(across)
      .add(snap(Vector3.Cross(sunlight, across)))
      .add(sunlight.scale(Vector3.Dot(focus, sunlight) - size));
    this.sun.shadowFrustumSize = size;
    this.sun.shadowMinZ = 1;
    this.sun.shadowMaxZ = 2 * size;
    this.scene.fogDensity = 1 / (1100 + 2 * distance);
  }
}
