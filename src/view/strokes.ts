import { Constants } from "@babylonjs/core/Engines/constants";
import { ShaderMaterial } from "@babylonjs/core/Materials/shaderMaterial";
import { Vector3 } from "@babylonjs/core/Maths/math.vector";
import { Mesh } from "@babylonjs/core/Meshes/mesh";
import type { Scene } from "@babylonjs/core/scene";
import type { Vec3 } from "../math/vec3.ts";
import type { Rgb } from "./colour.ts";
import { Instances } from "./instances.ts";

// Each instance is a quad that is stretched, on the screen, round one segment.
const vertexSource = `
attribute vec3 position;
attribute vec4 world0; // from, half width in pixels
attribute vec4 world1; // to, half width in metres
attribute vec4 world2; // round caps, softness, and how much of what is behind it a soft one hides
attribute vec4 instanceColor;
uniform mat4 viewProjection;
uniform mat4 projection;
uniform vec3 screen; // half the size in pixels, and device pixels to one of the page's
varying vec4 tint;
varying vec3 place;
varying vec4 form;
varying float cover;
void main() {
  vec4 a = viewProjection * vec4(world0.xyz, 1.0);
  vec4 b = viewProjection * vec4(world1.xyz, 1.0);
  const float nearest = 1.5;
  if (max(a.w, b.w) < nearest) { gl_Position = vec4(2.0, 2.0, 2.0, 1.0); return; }
  if (a.w < nearest) a = mix(a, b, (nearest - a.w) / (b.w - a.w));
  if (b.w < nearest) b = mix(b, a, (nearest - b.w) / (a.w - b.w));
  vec2 run = (b.xy / b.w - a.xy / a.w) * screen.xy;
  float span = length(run);
  vec2 along = span > 0.001 ? run / span : vec2(1.0, 0.0);
  vec4 end = position.x < 0.0 ? a : b;
  float radius = max(world0.w * screen.z, world1.w * projection[1][1] * screen.y / end.w);
  float reach = radius + 2.0 * screen.z;
  vec2 offset = vec2(position.x * reach * world2.x, position.y * reach);
  end.xy += (along * offset.x + vec2(-along.y, along.x) * offset.y) / screen.xy * end.w;
  // A ball of light or mist has the depth of its near side, or the ground would cut it off along a line.
  float depth = max(end.w - world2.x * world2.y * world1.w, min(end.w, 0.3 * end.w - projection[3][2]));
  end.z = (projection[2][2] + projection[3][2] / depth) * end.w;
  gl_Position = end;
  cover = world2.z;
  tint = instanceColor;
  // Times w, so that dividing by it again undoes the perspective correction.
  place = vec3(offset.x + (position.x < 0.0 ? 0.0 : span), offset.y, 1.0) * end.w;
  form = vec4(span, radius * end.w, world2.y, screen.z);
}`;

const fragmentSource = `
varying vec4 tint;
varying vec3 place;
varying vec4 form;
varying float cover;
void main() {
  vec2 at = place.xy / place.z;
  float radius = form.y / place.z;
  float away = length(vec2(at.x - clamp(at.x, 0.0, form.x), at.y));
  float body = clamp(radius - away + 0.5, 0.0, 1.0);
  // A dark rim keeps a line legible on snow and sky alike.
  float rim = 0.5 * clamp(radius + 1.3 * form.w - away, 0.0, 1.0);
  float fade = max(1.0 - away / radius, 0.0);
  // Light falls off from a bright core. Mist is even in the middle.
  vec4 glow = cover < 1.0 ? vec4(tint.rgb, cover) * fade * fade : vec4(tint.rgb, 1.0) * smoothstep(0.0, 0.8, fade);
  gl_FragColor = tint.a * mix(vec4(tint.rgb * body, max(body, rim)), glow, form.z);
}`;

/** Lines of a steady width on the screen, glows and mist, all in one draw call. */
export class Strokes extends Instances {
  /** Strokes that show `through` are drawn even where something stands in front of them. */
  constructor(scene: Scene, name: string, through = false) {
    const mesh = new Mesh(name, scene);
    mesh.setVerticesData("position", [-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0]);
    mesh.setIndices([0, 1, 2, 0, 2, 3]);
    const options = {
      attributes: ["position"],
      uniforms: ["viewProjection", "projection", "screen"],
      needAlphaBlending: true,
    };
    const material = new ShaderMaterial(name, scene, { vertexSource, fragmentSource }, options);
    material.backFaceCulling = false;
    material.alphaMode = Constants.ALPHA_PREMULTIPLIED_PORTERDUFF;
    if (through) material.depthFunction = Constants.ALWAYS;
    const screen = new Vector3();
    material.setVector3("screen", screen);
    scene.onBeforeRenderObservable.add(() => {
      const engine = scene.getEngine();
      const height = engine.getRenderHeight();
      screen.set(
        engine.getRenderWidth() / 2,
        height / 2,
        Math.max(1 / engine.getHardwareScalingLevel(), height / 1000),
      );
    });
    mesh.material = material;
    super(mesh);
  }

  /** `width` is in the page's pixels. */
  line(from: Vec3, to: Vec3, width: number, colour: Rgb, alpha = 1): void {
    this.segment(from, to, width / 2, 0, 0, 0, colour, alpha);
  }

  dot(point: Vec3, width: number, colour: Rgb, alpha = 1): void {
    this.segment(point, point, width / 2, 0, 1, 0, colour, alpha);
  }

  /** Light round a segment, out to `radius` metres but never too thin to see. */
  glow(from: Vec3, to: Vec3, radius: number, colour: Rgb, alpha = 1): void {
    this.segment(from, to, 3, radius, from === to ? 1 : 0, 1, colour, alpha);
  }

  /** A soft cloud round a segment, which hides what is behind it. */
  mist(from: Vec3, to: Vec3, radius: number, colour: Rgb, alpha: number): void {
    this.segment(from, to, 1, radius, 1, 1, colour, alpha, 1);
  }

  /** A thin trail of fire, which keeps its colour against a bright ground. */
  streak(from: Vec3, to: Vec3, colour: Rgb, alpha: number): void {
    this.segment(from, to, 1.8, 0.1, 1, 1, colour, alpha, 0.7);
  }

  /** A speck of light, for what is too far off to have a size. */
  spark(point: Vec3, colour: Rgb): void {
    this.segment(point, point, 2.2, 0, 1, 1, colour, 1.6);
  }

  private segment(
    from: Vec3,
    to: Vec3,
    pixels: number,
    metres: number,
    caps: number,
    glow: number,
    colour: Rgb,
    alpha: number,
    cover = 0.25,
  ): void {
    const at = this.claim(colour, alpha);
    const { rows } = this;
    rows[at] = from.x;
    rows[at + 1] = from.y;
    rows[at + 2] = from.z;
    rows[at + 3] = pixels;
    rows[at + 4] = to.x;
    rows[at + 5] = to.y;
    rows[at + 6] = to.z;
    rows[at + 7] = metres;
    rows[at + 8] = caps;
    rows[at + 9] = glow;
    rows[at + 10] = cover;
  }
}
