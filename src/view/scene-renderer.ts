import { ArcRotateCamera } from "@babylonjs/core/Cameras/arcRotateCamera";
import type { Engine } from "@babylonjs/core/Engines/engine";
import { Vector3 } from "@babylonjs/core/Maths/math.vector";
import { Scene as BabylonScene } from "@babylonjs/core/scene";
import { clone } from "../math/vec3.ts";
import type { InterpolatedFrame } from "../protocol/interpolated-frame.ts";
import { TICK } from "../protocol/rules.ts";
import type { Scene } from "../protocol/scene.ts";
import { Arcs } from "./crowd/arcs.ts";
import { CROWD, Detail } from "./crowd/detail.ts";
import { FarTanks } from "./crowd/far-tanks.ts";
import { drawEffects } from "./effects/effects.ts";
import { Particles } from "./effects/particles.ts";
import { drawWind } from "./effects/wind.ts";
import type { Instances } from "./instances.ts";
import { bank } from "./models/scenery.ts";
import { HeatSheet } from "./overlay/heat-sheet.ts";
import { type Label, Pen } from "./overlay/pen.ts";
import { playAreaOf } from "./play-area.ts";
import { Strokes } from "./strokes.ts";
import { Tanks } from "./tanks.ts";
import { Atmosphere } from "./world/atmosphere.ts";
import { fenceMap } from "./world/boundary.ts";
import { CoverMeshes } from "./world/cover.ts";
import { placeRims } from "./world/crater-rims.ts";
import { CraterTracker } from "./world/crater-tracker.ts";
import { Daylight } from "./world/daylight.ts";
import { GroundMesh } from "./world/ground.ts";
import { lightingOf } from "./world/lighting.ts";
import { paintMarkings } from "./world/markings.ts";
import { paletteOf } from "./world/palettes.ts";
import { raiseMountains, scatterProps } from "./world/props.ts";
import { createSky } from "./world/sky.ts";
import { createTurf } from "./world/turf.ts";
import { buildWaterSurface } from "./world/water-surface.ts";

/** `props` is the fraction of trees and grass drawn; `pixelRatio` the most device pixels drawn for one of the page's. */
export const QUALITIES = {
  low: { shadowTexels: 1024, markingTexels: 1024, props: 0.35, pixelRatio: 0.75 },
  medium: { shadowTexels: 2048, markingTexels: 2048, props: 0.8, pixelRatio: 1 },
  high: { shadowTexels: 4096, markingTexels: 2048, props: 1, pixelRatio: 2 },
};
export type Quality = keyof typeof QUALITIES;

/** Radians: the height of the view. */
export const USUAL_FOV = 0.82;

/** Everything that is drawn of one scene. */
export class SceneRenderer {
  /** The tank that cover must not hide, or −1. */
  subject: number;
  /** Whether fog hides what the player's side cannot see. */
  hidesUnseen = true;
  /** Leaves out flashes, flicker and drifting streaks. */
  reducedMotion: boolean = matchMedia("(prefers-reduced-motion: reduce)").matches;
  readonly babylon: BabylonScene;
  readonly camera: ArcRotateCamera;
  readonly pen: Pen;
  /** For what must never be hidden, such as the player's reticle. Its labels go with the other pen's. */
  readonly topPen: Pen;
  readonly ground: GroundMesh;
  /** Nothing draws these but a screen that asks. */
  readonly arcs: Arcs;
  private readonly farTanks: FarTanks | undefined;
  private readonly daylight: Daylight;
  private readonly tanks: Tanks;
  readonly particles: Particles;
  private readonly annotations: Instances[];
  private readonly replant: () => void;
  private readonly craters: CraterTracker;
  private readonly rims: Instances;
  private readonly cover: CoverMeshes;

  constructor(
    engine: Engine,
    readonly scene: Scene,
    first: InterpolatedFrame,
    quality: Quality,
  ) {
    const babylon = new BabylonScene(engine);
    this.babylon = babylon;
    babylon.skipPointerMovePicking = babylon.skipPointerDownPicking = babylon.skipPointerUpPicking = true;
    babylon.doNotHandleCursors = true;
    // Babylon would take the focus from a menu that came up while the button was held.
    babylon.preventDefaultOnPointerUp = false;
    this.camera = new ArcRotateCamera("camera", 0, 1, 100, Vector3.Zero(), babylon);
    this.camera.fov = USUAL_FOV;
    this.subject = scene.player;

    const palette = paletteOf(scene.landscape);
    const lighting = lightingOf(scene);
    const isCrowd = scene.tanks.length > CROWD;
    const { shadowTexels, markingTexels } = QUALITIES[quality];
    this.daylight = new Daylight(babylon, lighting, new Atmosphere(scene, !isCrowd), shadowTexels);
    this.ground = new GroundMesh(babylon, scene, palette);
    const turf = this.daylight.matte("ground", paintMarkings(babylon, scene, palette, markingTexels) ?? "plain");
    this.ground.mesh.material = Object.assign(turf, { diffuseTexture: createTurf(babylon) });
    this.craters = new CraterTracker(this.ground);
    this.rims = this.daylight.instances(bank(), "crater rims", false);
    this.cover = new CoverMeshes(this.daylight, scene, this.ground, palette);
    buildWaterSurface(this.daylight, scene, this.ground, palette);
    if (!isCrowd) fenceMap(this.daylight, scene, this.ground);
    raiseMountains(this.daylight, scene, this.ground, palette);
    this.replant = scatterProps(
      this.daylight,
      scene,
      this.ground,
      palette,
      playAreaOf(scene, first),
      QUALITIES[quality].props,
    );
    this.tanks = new Tanks(this.daylight, scene);
    if (isCrowd) this.farTanks = new FarTanks(this.daylight, scene);
    this.arcs = new Arcs(babylon, scene);
    this.particles = new Particles(this.daylight, scene, palette);
    createSky(babylon, lighting, scene.visibility !== null);
    const strokes = [new Strokes(babylon, "annotations"), new Strokes(babylon, "annotations on top", true)];
    const sheet = new HeatSheet(babylon);
    this.annotations = [...strokes, sheet];
    const labels: Label[] = [];
    [this.pen, this.topPen] = strokes.map((each) => new Pen(each, sheet, scene, labels));
  }

  /** Trees and grass stay as they were planted. */
  setQuality(quality: Quality): void {
    this.daylight.setShadowTexels(QUALITIES[quality].shadowTexels);
  }

  /** Makes the ground, and so `scene.terrain`, that of a moment. Call it before drawing on the ground with a pen. */
  showCraters(snapshot: InterpolatedFrame): void {
    if (!this.craters.update(snapshot)) return;
    const { frameHistory, time } = snapshot;
    this.replant();
    this.cover.placeRuins();
    const craters = frameHistory.craters.slice(0, frameHistory.craterCount(time));
    placeRims(this.rims, craters, this.ground, this.particles.palette);
  }

  /** Draws a moment, with whatever the pen has drawn since the last. */
  render(snapshot: InterpolatedFrame): void {
    const { camera, particles } = this;
    camera.minZ = Math.max(1, camera.radius / 50);
    camera.maxZ = 6000 + 8 * camera.radius;
    this.daylight.follow(camera.target, camera.radius);
    this.showCraters(snapshot);
    // The camera's position follows from its angles only when its matrix is asked for.
    camera.getViewMatrix();
    const detail = new Detail(this.farTanks && clone(camera.position), this.scene.player >= 0 ? camera : undefined);
    const near = this.farTanks?.draw(snapshot, detail) ?? snapshot.presentTanks();
    const { atmosphere } = this.daylight;
    const hidden = this.hidesUnseen ? snapshot.frame.player?.hidden : undefined;
    atmosphere.begin(this.reducedMotion ? 0 : snapshot.time * TICK, snapshot, this.subject);
    if (hidden) atmosphere.seeAsPlayer(snapshot);
    else atmosphere.seeAll(camera.target, camera.radius);
    const seen = hidden?.length ? near.filter((tank) => !hidden.includes(tank)) : near;
    this.tanks.draw(snapshot, seen, detail, this.reducedMotion);
    particles.reducedMotion = this.reducedMotion;
    this.cover.draw(snapshot, particles.chunks);
    drawEffects(particles, snapshot, seen, detail);
    if (!detail.eye) drawWind(particles, snapshot, camera.target);
    for (const batch of [particles, ...this.annotations, this.arcs]) batch.commit();
    this.babylon.render();
  }
}
