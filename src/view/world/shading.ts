import type { AbstractEngine } from "@babylonjs/core/Engines/abstractEngine";
import type { Material } from "@babylonjs/core/Materials/material";
import type { MaterialDefines } from "@babylonjs/core/Materials/materialDefines";
import { MaterialPluginBase } from "@babylonjs/core/Materials/materialPluginBase";
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture";
import type { UniformBuffer } from "@babylonjs/core/Materials/uniformBuffer";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh";
import type { Scene } from "@babylonjs/core/scene";
import type { Rgb } from "../colour.ts";
import { type Atmosphere, MOST_CLEARINGS, MOST_FIRELIGHTS } from "./atmosphere.ts";

/** A picture that is laid on the ground. `bounds` is its least x and z, and its extent along each. */
export type Markings = { texture: BaseTexture; bounds: number[] };

/**
 * A vertex's alpha is a `Finish` on a model or cover. On water it is the depth, and a `sandbar` shows where that is
 * below 0. On marked ground it is how much of the markings is left.
 */
export type Surface = "plain" | "model" | "cover" | { sandbar: Rgb } | Markings;

const UNIFORMS = ["clearings", "firelights", "cutaway", "weather"] as const;

const VERTEX = {
  CUSTOM_VERTEX_DEFINITIONS: "varying float vertexAlpha;",
  CUSTOM_VERTEX_MAIN_END: `
vertexAlpha = color.a;
#if defined(FINISHES) && defined(INSTANCESCOLOR) && defined(INSTANCES)
  // An instance's alpha is its brightness where it is not painted. On a wreck, the lamps are out.
  if (color.a < 0.75) vColor.rgb = color.rgb * instanceColor.a;
  if (instanceColor.a < 1.0) vertexAlpha = 1.0;
#endif`,
};

const FRAGMENT = {
  CUSTOM_FRAGMENT_DEFINITIONS: `
varying float vertexAlpha;
uniform vec4 clearings[${MOST_CLEARINGS}];
uniform vec4 firelights[${MOST_FIRELIGHTS}];
uniform vec4 cutaway[1];
uniform vec4 weather[1];
uniform vec3 sandbar;
#ifdef MARKINGS
  uniform sampler2D markings;
  uniform vec4 markingBounds;
#endif`,
  CUSTOM_FRAGMENT_UPDATE_DIFFUSE: `
#ifdef MARKINGS
  vec4 marking = texture2D(markings, (vPositionW.xz - markingBounds.xy) / markingBounds.zw) * vertexAlpha;
  baseColor.rgb = baseColor.rgb * (1.0 - marking.a) + marking.rgb * baseColor.g / vColor.g;
#endif
#ifdef WATER
  vec2 sea = vPositionW.xz;
  float seconds = weather[0].x;
  float swell = sin(0.21 * sea.x + 1.7 * sin(0.13 * sea.y + 0.3 * seconds) + 0.7 * seconds)
    * sin(0.43 * sea.y + 2.1 * sin(0.11 * sea.x - 0.4 * seconds) - 0.5 * seconds);
  float ripple = sin(1.3 * sea.x + 0.9 * sea.y + 3.0 * swell + seconds) * sin(0.5 * sea.x - 1.7 * sea.y + 2.0 * swell);
  float foam = 1.0 - smoothstep(0.2, 0.26, vertexAlpha + 0.07 * sin(1.4 * seconds + 4.0 * swell));
  baseColor.rgb *= 1.0 + 0.05 * smoothstep(0.1, 0.2, swell) + 0.2 * smoothstep(0.72, 0.8, ripple * (0.7 + 0.3 * swell));
  // It mirrors more of the sky the flatter it is seen.
  baseColor.rgb = mix(baseColor.rgb, vFogColor, 0.45 * pow(1.0 - abs(viewDirectionW.y), 7.0));
  baseColor.rgb = mix(baseColor.rgb, vec3(0.96), 0.8 * foam);
  baseColor.rgb = mix(sandbar, baseColor.rgb, smoothstep(-0.02, 0.04, vertexAlpha));
#endif`,
  CUSTOM_FRAGMENT_BEFORE_FOG: `
#ifdef FIRELIGHT
  for (int fire = 0; fire < ${MOST_FIRELIGHTS}; fire++) {
    if (firelights[fire].w == 0.0) break;
    vec3 toFire = firelights[fire].xyz - vPositionW;
    float shine = max(1.0 - length(toFire) / firelights[fire].w, 0.0);
    shine *= shine * weather[0].z * (0.55 + 0.45 * dot(normalW, normalize(toFire)));
    color.rgb = mix(color.rgb, vec3(1.25, 0.72, 0.3) * (0.2 + dot(baseColor.rgb, vec3(0.42))), min(shine, 0.85));
  }
#endif
#ifdef FINISHES
  if (vertexAlpha < 0.25) color.rgb = baseColor.rgb;
#endif
#ifdef MIST
  float unseen = 9.0;
  for (int eye = 0; eye < ${MOST_CLEARINGS}; eye++)
    unseen = min(unseen, distance(vPositionW.xz, clearings[eye].xy) / max(clearings[eye].z, 0.01));
  float wisps = sin(0.09 * vPositionW.x + 0.2 * weather[0].x + 2.0 * sin(0.07 * vPositionW.z)) * sin(0.11 * vPositionW.z);
  float mist = 0.12 + 0.76 * smoothstep(0.65, 1.2, unseen + 0.05 * wisps) + 0.23 * smoothstep(1.2, 3.5, unseen);
  color.rgb = mix(color.rgb, vFogColor, min(mist * weather[0].y, 1.0));
#endif
#ifdef CUTAWAY
  // A screen door opens in the cone from the eye to the tank, and in whatever the eye is about to enter.
  vec3 toTank = cutaway[0].xyz - vEyePosition.xyz;
  vec3 toHere = vPositionW - vEyePosition.xyz;
  float along = dot(toHere, toTank) / dot(toTank, toTank);
  float aside = length(toHere - along * toTank) / max(along * cutaway[0].w, 0.001);
  float isBefore = smoothstep(1.5, 4.0, (1.0 - along) * length(toTank));
  float open = max(0.88 * (1.0 - smoothstep(0.75, 1.35, aside)) * isBefore, 1.0 - smoothstep(12.0, 24.0, length(toHere)));
  float dither = fract(dot(floor(gl_FragCoord.xy), vec2(0.7548777, 0.5698403)));
  if (cutaway[0].w > 0.0 && dither < open) discard;
#endif`,
};

/** Adds to Babylon's standard material: lamps, firelight, fog beyond sight, roads, waves, and cover to see through. */
export class Shading extends MaterialPluginBase {
  private readonly switches: Record<string, boolean>;

  constructor(
    material: Material,
    private readonly atmosphere: Atmosphere,
    private readonly surface: Surface,
  ) {
    const switches = {
      FINISHES: surface === "model" || surface === "cover",
      // Discarding pixels makes a shader slower even where it discards none.
      CUTAWAY: surface === "cover" && atmosphere.isDetailed,
      WATER: typeof surface === "object" && "sandbar" in surface,
      MARKINGS: typeof surface === "object" && "texture" in surface,
      FIRELIGHT: atmosphere.isDetailed,
      MIST: atmosphere.scene.visibility !== null,
    };
    super(material, "Shading", 200, switches, true, true);
    this.switches = switches;
  }

  override getClassName(): string {
    return "Shading";
  }

  override prepareDefines(defines: MaterialDefines): void {
    Object.assign(defines, this.switches);
  }

  override getUniforms(): { externalUniforms: string[] } {
    return { externalUniforms: [...UNIFORMS, "markingBounds", "sandbar"] };
  }

  override getSamplers(samplers: string[]): void {
    samplers.push("markings");
  }

  override getCustomCode(shaderType: string): Record<string, string> {
    return shaderType === "vertex" ? VERTEX : FRAGMENT;
  }

  override bindForSubMesh(_buffer: UniformBuffer, _scene: Scene, _engine: AbstractEngine, { effect }: SubMesh): void {
    for (const name of UNIFORMS) effect?.setFloatArray4(name, this.atmosphere[name]);
    const { surface } = this;
    if (typeof surface !== "object") return;
    if ("sandbar" in surface) effect?.setFloat3("sandbar", ...surface.sandbar);
    else {
      effect?.setTexture("markings", surface.texture);
      effect?.setArray4("markingBounds", surface.bounds);
    }
  }
}
