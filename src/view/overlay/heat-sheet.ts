import { ShaderMaterial } from "@babylonjs/core/Materials/shaderMaterial";
import { Mesh } from "@babylonjs/core/Meshes/mesh";
import type { Scene } from "@babylonjs/core/scene";
import { rgb, WHITE } from "../colour.ts";
import { Instances } from "../instances.ts";
import { CORNERS, HEAT_COLOURS, type HeatTile } from "./heat.ts";

const vertexSource = `
attribute vec3 position; // steps along x and z, and which corner that is
attribute vec4 world0; // x, z, side
attribute vec4 world1; // each corner's height
attribute vec4 world2; // each corner's heat
uniform mat4 viewProjection;
varying float heat;
void main() {
  vec4 corner = vec4(equal(vec4(position.z), vec4(0.0, 1.0, 2.0, 3.0)));
  vec2 place = world0.xy + position.xy * world0.z;
  heat = dot(corner, world2);
  gl_Position = viewProjection * vec4(place.x, dot(corner, world1), place.y, 1.0);
}`;

// One flat band for each colour, as on a contour map: a smooth ramp is hard to read at a slant.
const fragmentSource = `
uniform vec3 colours[${HEAT_COLOURS.length}];
varying float heat;
void main() {
  float level = heat * ${HEAT_COLOURS.length}.0;
  float pixel = fwidth(level) + 1e-5;
  vec3 colour = colours[0];
  for (int band = 1; band < ${HEAT_COLOURS.length}; band++)
    colour = mix(colour, colours[band], clamp((level - float(band)) / pixel + 0.5, 0.0, 1.0));
  gl_FragColor = vec4(colour, clamp((level - 0.1) / pixel, 0.0, 1.0) * mix(0.5, 0.85, sqrt(heat)));
}`;

/** Heat maps that lie on the ground, all in one draw call. */
export class HeatSheet extends Instances {
  constructor(scene: Scene) {
    const mesh = new Mesh("heat map", scene);
    mesh.setVerticesData(
      "position",
      CORNERS.flatMap((steps, corner) => [...steps, corner]),
    );
    mesh.setIndices([0, 1, 2, 1, 3, 2]);
    const options = { attributes: ["position"], uniforms: ["viewProjection", "colours"], needAlphaBlending: true };
    const material = new ShaderMaterial(mesh.name, scene, { vertexSource, fragmentSource }, options);
    material.backFaceCulling = false;
    material.setArray3("colours", HEAT_COLOURS.flatMap(rgb));
    mesh.material = material;
    // Over marks on the ground, and under smoke and lines.
    mesh.alphaIndex = 1;
    super(mesh);
  }

  /** `heights` are those of its corners. */
  addTile({ x, z, side, heats }: HeatTile, heights: number[]): void {
    const at = this.claim(WHITE, 1);
    this.rows.set([x, z, side, 0, ...heights, ...heats], at);
  }
}
