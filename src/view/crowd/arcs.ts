import { Material } from "@babylonjs/core/Materials/material";
import { ShaderMaterial } from "@babylonjs/core/Materials/shaderMaterial";
import { Mesh } from "@babylonjs/core/Meshes/mesh";
import type { Scene as BabylonScene } from "@babylonjs/core/scene";
import { positionAt } from "../../ballistics/index.ts";
import { vec3 } from "../../math/vec3.ts";
import type { Launch } from "../../protocol/events.ts";
import type { InterpolatedFrame } from "../../protocol/interpolated-frame.ts";
import { TICK } from "../../protocol/rules.ts";
import type { Scene } from "../../protocol/scene.ts";
import { mix, type Rgb, rgb, teamColours, WHITE } from "../colour.ts";
import { Instances } from "../instances.ts";

const PIECES = 10;
/** Seconds of launches to look back through when the clock has jumped. */
const LOOK_BACK = 20;

// Each instance is a whole arc: the parabola through its start, its middle and its end.
const vertexSource = `
attribute vec3 position;
attribute vec4 world0; // start, and the fraction of it that has been flown
attribute vec4 world1; // middle
attribute vec4 world2; // end
attribute vec4 instanceColor;
uniform mat4 viewProjection;
varying vec4 tint;
void main() {
  float t = position.x;
  vec3 point = world0.xyz * (1.0 - t) * (1.0 - 2.0 * t) + world1.xyz * 4.0 * t * (1.0 - t) + world2.xyz * t * (2.0 * t - 1.0);
  gl_Position = viewProjection * vec4(point, 1.0);
  // Brightest about the shell, and fainter with distance, where thousands overlap.
  float shine = mix(1.0, 0.6, smoothstep(0.0, 0.3, abs(t - world0.w)));
  tint = vec4(instanceColor.rgb, shine * clamp(700.0 / gl_Position.w, 0.45, 1.0));
}`;

const fragmentSource = `
varying vec4 tint;
void main() { gl_FragColor = tint; }`;

// What is kept of an arc: its three points, its launch and length in ticks, and its team.
const LAUNCH = 9;
const TICKS = 10;
const TEAM = 11;
const STRIDE = 12;

const middle = vec3();

/** The planned arc of every shell in the air, in one draw call. The graphics card works out the curves. */
export class Arcs extends Instances {
  private readonly paints: Rgb[];
  private readonly kept: number[] = [];
  /** The time, in ticks, up to which launches have been taken in. */
  private keptUntil = -Infinity;

  constructor(
    babylon: BabylonScene,
    private readonly scene: Scene,
  ) {
    const mesh = new Mesh("arcs", babylon);
    const points = Array.from({ length: PIECES + 1 }, (_, point) => point);
    mesh.setVerticesData(
      "position",
      points.flatMap((point) => [point / PIECES, 0, 0]),
    );
    mesh.setIndices(points);
    const options = { attributes: ["position"], uniforms: ["viewProjection"], needAlphaBlending: true };
    mesh.material = new ShaderMaterial("arcs", babylon, { vertexSource, fragmentSource }, options);
    mesh.material.fillMode = Material.LineStripDrawMode;
    super(mesh);
    this.paints = teamColours(scene.teams).map((hex) => mix(rgb(hex), WHITE, 0.15));
  }

  /** Adds the arcs of a moment to the next frame. */
  draw({ frameHistory, time }: InterpolatedFrame): void {
    const { kept } = this;
    if (time < this.keptUntil) kept.length = 0;
    const since = time < this.keptUntil ? -Infinity : this.keptUntil;
    frameHistory.recall(time, Math.min(LOOK_BACK, (time - since + 1) * TICK), (event, _, tick) => {
      if (event.kind === "launch" && tick > since) this.keep(event, tick);
    });
    this.keptUntil = time;
    let end = 0;
    for (let from = 0; from < kept.length; from += STRIDE) {
      const flown = (time - kept[from + LAUNCH]) / kept[from + TICKS];
      if (!(flown < 1)) continue;
      const at = this.claim(this.paints[kept[from + TEAM]], 1);
      const { rows } = this;
      for (let axis = 0; axis < 3; axis++) {
        rows[at + axis] = kept[from + axis];
        rows[at + 4 + axis] = kept[from + 3 + axis];
        rows[at + 8 + axis] = kept[from + 6 + axis];
      }
      rows[at + 3] = flown;
      for (let field = 0; field < STRIDE; field++) kept[end++] = kept[from + field];
    }
    kept.length = end;
  }

  private keep({ shot, shooter }: Launch, tick: number): void {
    for (const { x, y, z } of [shot.start, positionAt(shot, shot.time / 2, middle), shot.point])
      this.kept.push(x, y, z);
    this.kept.push(tick, shot.time / TICK, this.scene.tanks[shooter].team);
  }
}
