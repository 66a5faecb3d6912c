import { Engine } from "@babylonjs/core/Engines/engine";
import { Effect } from "@babylonjs/core/Materials/effect";
import { Vector3 } from "@babylonjs/core/Maths/math.vector";
import type { Vec3 } from "../math/vec3.ts";
import type { InterpolatedFrame } from "../protocol/interpolated-frame.ts";
import type { Scene } from "../protocol/scene.ts";
import { Labels, type ScreenPoint } from "./labels.ts";
import { QUALITIES, type Quality, SceneRenderer } from "./scene-renderer.ts";

// Every scene uses the same few shaders. Kept, they spare each restart and edit the wait for compiling them again.
Effect.PersistentMode = true;

/** The canvas and its engine, which outlive every scene shown on them. */
export class Stage {
  renderer: SceneRenderer | undefined;
  readonly engine: Engine;
  readonly labels: Labels;
  private quality: Quality = "high";
  /** The canvas's size in the page's pixels. */
  width = 1;
  height = 1;
  /** From when the WebGL context is lost until Babylon has made its resources again. */
  isLost = false;

  constructor(readonly canvas: HTMLCanvasElement) {
    const context = canvas.getContext("webgl2", { antialias: true, alpha: false, powerPreference: "high-performance" });
    if (!context) {
      throw new Error(
        "This browser has no WebGL 2, which Deflection needs to draw. Turn on hardware acceleration in its settings, or try a current Chrome, Edge, Firefox or Safari.",
      );
    }
    // Given the context itself, Babylon would not see it lost. Given the canvas, it finds the same one.
    this.engine = new Engine(canvas, true, { powerPreference: "high-performance" });
    this.engine.onContextLostObservable.add(() => Object.assign(this, { isLost: true }));
    this.engine.onContextRestoredObservable.add(() => Object.assign(this, { isLost: false }));
    this.labels = new Labels(canvas);
    new ResizeObserver(() => this.resize()).observe(canvas);
  }

  /** With no graphics card, the best is too slow to be worth it. */
  get suitedQuality(): Quality {
    return /swiftshader|llvmpipe|software|basic render/i.test(this.engine.getGlInfo().renderer) ? "medium" : "high";
  }

  /** Replaces whatever is shown. */
  build(scene: Scene, first: InterpolatedFrame, quality: Quality): SceneRenderer {
    this.renderer?.babylon.dispose();
    this.renderer = undefined;
    this.setQuality(quality);
    this.renderer = new SceneRenderer(this.engine, scene, first, quality);
    return this.renderer;
  }

  setQuality(quality: Quality): void {
    this.quality = quality;
    this.renderer?.setQuality(quality);
    this.resize();
  }

  render(snapshot: InterpolatedFrame): void {
    const { renderer, engine } = this;
    if (!renderer) return;
    engine.beginFrame();
    renderer.render(snapshot);
    engine.endFrame();
    this.labels.show(renderer.pen.labels.splice(0), (point) => this.project(point), this.width, this.height);
  }

  /** Where a point was in the last frame. */
  project({ x, y, z }: Vec3): ScreenPoint {
    const transform = this.renderer?.babylon.getTransformMatrix();
    if (!transform) return { x: 0, y: 0, inFront: false };
    const clip = Vector3.TransformCoordinates(new Vector3(x, y, z), transform);
    const { m } = transform;
    return { x: (clip.x + 1) / 2, y: (1 - clip.y) / 2, inFront: x * m[3] + y * m[7] + z * m[11] + m[15] > 0 };
  }

  private resize(): void {
    this.width = this.canvas.clientWidth;
    this.height = this.canvas.clientHeight;
    this.engine.setHardwareScalingLevel(1 / Math.min(devicePixelRatio, QUALITIES[this.quality].pixelRatio));
    this.labels.measure();
  }
}
