import { ShaderMaterial } from "@babylonjs/core/Materials/shaderMaterial";
import type { Mesh } from "@babylonjs/core/Meshes/mesh";
import type { Scene } from "@babylonjs/core/scene";
import { toColor3, WHITE } from "../colour.ts";
import { MeshBuilder } from "../models/mesh-builder.ts";
import type { Lighting } from "./lighting.ts";

const vertexSource = `
attribute vec3 position;
uniform mat4 viewProjection;
varying vec3 ray;
void main() {
  ray = position;
  gl_Position = (viewProjection * vec4(position, 0.0)).xyww;
  gl_Position.z *= 0.999999;
}`;

const fragmentSource = `
uniform vec3 zenith;
uniform vec3 haze;
uniform vec3 sunlight;
uniform vec3 sun;
uniform vec3 clouds;
uniform float clarity;
varying vec3 ray;
float corner(vec2 at) { return fract(sin(dot(at, vec2(41.3, 289.1))) * 4375.85); }
// Noise that is flat across each triangle of a grid, so that clouds have straight edges like all else.
float facets(vec2 at) {
  vec2 cell = floor(at);
  vec2 part = at - cell;
  float a = corner(cell + vec2(1.0, 0.0));
  float b = corner(cell + vec2(0.0, 1.0));
  float over = part.x + part.y - 1.0;
  return over < 0.0 ? -over * corner(cell) + part.x * a + part.y * b : over * corner(cell + 1.0) + (1.0 - part.y) * a + (1.0 - part.x) * b;
}
void main() {
  vec3 way = normalize(ray);
  float up = max(way.y, 0.0);
  vec3 colour = mix(haze, zenith, 1.0 - exp(-7.0 * up));
  vec2 ceiling = way.xz / (up + 0.12);
  float cloud = 0.7 * facets(ceiling * 1.1) + 0.3 * facets(ceiling * 3.1);
  float cover = 0.55 * smoothstep(0.62, 0.63, cloud) + 0.35 * smoothstep(0.69, 0.70, cloud);
  colour = mix(colour, clouds, cover * smoothstep(0.02, 0.14, up));
  float sunward = max(dot(way, -sunlight), 0.0);
  colour += sun * (0.3 * pow(sunward, 12.0) * smoothstep(0.0, 0.06, up) + smoothstep(0.9988, 0.9992, sunward));
  gl_FragColor = vec4(mix(haze, colour, clarity), 1.0);
}`;

export function createSky(scene: Scene, { zenith, haze, sun, clouds, sunlight }: Lighting, isFoggy: boolean): Mesh {
  const options = {
    attributes: ["position"],
    uniforms: ["viewProjection", "zenith", "haze", "sunlight", "sun", "clouds", "clarity"],
  };
  const material = new ShaderMaterial("sky", scene, { vertexSource, fragmentSource }, options);
  material
    .setColor3("zenith", toColor3(zenith))
    .setColor3("haze", toColor3(haze))
    .setColor3("sun", toColor3(sun))
    .setColor3("clouds", toColor3(clouds))
    .setFloat("clarity", isFoggy ? 0.04 : 1)
    .setVector3("sunlight", sunlight);
  material.backFaceCulling = false;
  material.disableDepthWrite = true;
  const sky = new MeshBuilder().box(WHITE, [2, 2, 2], [0, 0, 0]).toMesh("sky", scene);
  sky.material = material;
  sky.alwaysSelectAsActiveMesh = true;
  return sky;
}
