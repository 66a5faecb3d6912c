import type { Mesh } from "@babylonjs/core/Meshes/mesh";
import { rotate } from "../../math/quat.ts";
import { scale, set, vec3 } from "../../math/vec3.ts";
import type { InterpolatedFrame } from "../../protocol/interpolated-frame.ts";
import type { ObstacleLook, Scene } from "../../protocol/scene.ts";
import { type Rgb, shade } from "../colour.ts";
import { type DrawnDebris, debrisAt } from "../debris.ts";
import { hash01 } from "../hash.ts";
import type { Instances } from "../instances.ts";
import { colourOf, coverModeller } from "../models/cover/looks.ts";
import { MeshBuilder } from "../models/mesh-builder.ts";
import { chunk } from "../models/scenery.ts";
import type { Daylight } from "./daylight.ts";
import type { GroundMesh } from "./ground.ts";
import type { Palette } from "./palettes.ts";
import { placeCracks, placeRubble } from "./ruins.ts";

/** Beyond this many obstacles and sections, each is a plain box. */
const MOST_MODELS = 500;
/** Seconds in which a piece of debris dwindles away. */
const DWINDLE = 0.8;

/** Brick and planks look as if they can break. Anything else that can is cracked from the start, by this much. */
const SEEM_FRAIL: ObstacleLook[] = ["wall", "tower", "crates"];
const WEATHERED = 0.15;

/** The obstacles: one mesh for those that are solid, and one for the sections that can break, fall and be scrubbed back. */
export class CoverMeshes {
  private readonly mesh: Mesh | undefined;
  /** The sections as they were built, and the vertex at which each starts. */
  private readonly whole = new MeshBuilder();
  private readonly starts = [0];
  private readonly colours: Rgb[];
  private readonly ruins: Instances;
  /** Each section's health as it is drawn; NaN for a tower that is toppling. */
  private readonly shown: Float32Array;

  constructor(
    daylight: Daylight,
    private readonly scene: Scene,
    private readonly ground: GroundMesh,
    palette: Palette,
  ) {
    const { obstacles, sections } = scene;
    const solids = [...obstacles.entries()].filter(([, { health }]) => !health);
    const add = coverModeller(scene, ground.undug, solids.length + sections.length > MOST_MODELS);
    const solid = new MeshBuilder();
    for (const [index, obstacle] of solids) add(solid, obstacle, index);
    if (solids.length > 0) daylight.light(solid, "obstacles").material = daylight.coverPaint;
    for (const section of sections) {
      add(this.whole, section, section.obstacle);
      this.starts.push(this.whole.positions.length / 3);
    }
    this.colours = sections.map(({ obstacle }) => colourOf(scene, palette, obstacle));
    this.shown = new Float32Array(sections.length).fill(1);
    this.ruins = daylight.instances(chunk(), "ruins", false);
    this.ruins.mesh.material = daylight.coverPaint;
    if (sections.length === 0) return;
    this.mesh = daylight.light(this.whole, "sections");
    this.mesh.material = daylight.coverPaint;
    this.mesh.alwaysSelectAsActiveMesh = true;
    // With no normals, Babylon shades each triangle flat, however it has turned.
    this.mesh.removeVerticesData("normal");
    this.mesh.setVerticesData("position", new Float32Array(this.whole.positions), true);
    this.mesh.setVerticesData("color", new Float32Array(this.whole.colours), true);
    this.placeRuins();
  }

  /** Shows the damage of a moment, and adds its debris to `chunks`. */
  draw(snapshot: InterpolatedFrame, chunks: Instances): void {
    const { mesh, shown, scene } = this;
    // While a scene is dragged about in the editor, its frames can have other sections than were built.
    if (!mesh || snapshot.frame.sections.length !== shown.length) return;
    const toppling = new Map<number, DrawnDebris>();
    for (const piece of debrisAt(snapshot)) {
      const { id, section, size, position, rotation, timeLeft } = piece;
      const built = scene.sections[section].size;
      if (size.x > 0.99 * built.x && size.z > 0.99 * built.z) toppling.set(section, piece);
      else {
        const colour = shade(this.colours[section], 0.7 + 0.3 * hash01(id));
        chunks.placeTurned(position, scale(size, size, Math.min(1, timeLeft / DWINDLE)), colour, rotation);
      }
    }
    const changed = [...shown.keys()].filter(
      (section) => toppling.has(section) || shown[section] !== snapshot.frame.sections[section],
    );
    if (changed.length === 0) return;
    const [positions, colours] = ["position", "color"].map((kind) => mesh.getVerticesData(kind) as Float32Array);
    for (const section of changed) {
      const health = snapshot.frame.sections[section];
      shown[section] = toppling.has(section) ? Number.NaN : health;
      this.pose(positions, section, health, toppling.get(section));
      for (let at = 4 * this.starts[section]; at < 4 * this.starts[section + 1]; at++)
        colours[at] = this.whole.colours[at] * (at % 4 === 3 ? 1 : 0.68 + 0.32 * health);
    }
    mesh.updateVerticesData("position", positions).updateVerticesData("color", colours);
    this.placeRuins();
  }

  /** Also when craters have moved the ground that rubble lies on. */
  placeRuins(): void {
    for (const [index, section] of this.scene.sections.entries()) {
      const health = this.shown[index];
      if (!(health > 0)) placeRubble(this.ruins, section, index, this.colours[index], this.ground);
      else {
        const damage = Math.max(1 - health, SEEM_FRAIL.includes(section.look) ? 0 : WEATHERED);
        placeCracks(this.ruins, section, index, this.colours[index], this.ground, damage);
      }
    }
    this.ruins.commit();
  }

  /** A section stands, turns with the piece that it has become, or is shrunk to a point. */
  private pose(positions: Float32Array, section: number, health: number, piece: DrawnDebris | undefined): void {
    const { center, size } = this.scene.sections[section];
    const built = this.whole.positions;
    const point = vec3();
    for (let at = 3 * this.starts[section]; at < 3 * this.starts[section + 1]; at += 3) {
      set(point, built[at], built[at + 1], built[at + 2]);
      if (piece) {
        const half = piece.size.y / 2;
        const above = Math.max(point.y - (center.y + size.y / 2 - half), -half);
        rotate(point, piece.rotation, set(point, point.x - center.x, above, point.z - center.z));
        set(point, point.x + piece.position.x, point.y + piece.position.y, point.z + piece.position.z);
      } else if (health === 0) set(point, center.x, center.y, center.z);
      positions[at] = point.x;
      positions[at + 1] = point.y;
      positions[at + 2] = point.z;
    }
  }
}
