import "@babylonjs/core/Lights/Shadows/shadowGeneratorSceneComponent.js";
import { ArcRotateCamera } from "@babylonjs/core/Cameras/arcRotateCamera.js";
import { DirectionalLight } from "@babylonjs/core/Lights/directionalLight.js";
import { HemisphericLight } from "@babylonjs/core/Lights/hemisphericLight.js";
import { ShadowGenerator } from "@babylonjs/core/Lights/Shadows/shadowGenerator.js";
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { Color3, Color4 } from "@babylonjs/core/Maths/math.color.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Scene } from "@babylonjs/core/scene.js";

/** The camera, the lights and the paint. */
export class Stage {
  readonly scene: Scene;
  private readonly camera: ArcRotateCamera;
  private readonly shadows: ShadowGenerator;

  constructor(scene: Scene) {
    this.scene = scene;
    scene.clearColor = Color4.FromHexString("#1d2a3d");
    this.camera = new ArcRotateCamera("camera", -Math.PI / 2, 0.8, 112, new Vector3(0, -3, -1), scene);
    Object.assign(this.camera, { upperBetaLimit: 1.4, lowerRadiusLimit: 35, upperRadiusLimit: 160 });
    // A near plane that is far off keeps the road from flickering through the grass.
    this.camera.minZ = 10;
    this.camera.attachControl();
    this.fitWindow();

    const sky = new HemisphericLight("sky", Vector3.Up(), scene);
    Object.assign(sky, { intensity: 0.6, groundColor: new Color3(0.45, 0.45, 0.55) });
    const sun = new DirectionalLight("sun", new Vector3(0.6, -1, 0.45), scene);
    Object.assign(sun, { intensity: 0.6, position: sun.direction.scale(-70) });
    this.shadows = new ShadowGenerator(2048, sun);
    this.shadows.usePercentageCloserFiltering = true;
  }

  /** Keeps the whole field in view, however narrow the window. */
  fitWindow(): void {
    const aspect = this.scene.getEngine().getAspectRatio(this.camera);
    this.camera.fov = 2 * Math.atan(Math.max(0.27, 0.48 / aspect));
  }

  /** For something that stands on the ground. */
  solid(mesh: Mesh, colour: string): Mesh {
    this.shadows.addShadowCaster(mesh);
    mesh.material = this.material(colour, colour);
    return mesh;
  }

  ground(mesh: Mesh, colour: string): Mesh {
    mesh.material = this.material(colour, colour);
    mesh.receiveShadows = true;
    return mesh;
  }

  /** For a flash or a marker, which is unlit and cannot be clicked. */
  glow(mesh: Mesh, colour: string, alpha = 1): Mesh {
    const material = this.material(`${colour} at ${alpha}`, colour);
    Object.assign(material, { emissiveColor: material.diffuseColor, disableLighting: true, alpha });
    return Object.assign(mesh, { material, isPickable: false });
  }

  private material(name: string, colour: string): StandardMaterial {
    const known = this.scene.getMaterialByName(name) as StandardMaterial | null;
    const colours = { diffuseColor: Color3.FromHexString(colour), specularColor: Color3.Black() };
    return known ?? Object.assign(new StandardMaterial(name, this.scene), colours);
  }
}
