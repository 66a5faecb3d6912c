import { type Solution, sampleArc } from "../../ballistics/index.ts";
import { addScaled, distance, length, lerp, type Vec3, vec3 } from "../../math/vec3.ts";
import type { Plan } from "../../protocol/plan.ts";
import { TANK } from "../../protocol/rules.ts";
import { isInWater, type Scene, WATER_LEVEL } from "../../protocol/scene.ts";
import { heightAt } from "../../terrain/terrain.ts";
import { type Rgb, rgb, WHITE } from "../colour.ts";
import type { Strokes } from "../strokes.ts";
import { CORNERS, heatColour, heatOfMarks, heatTiles } from "./heat.ts";
import type { HeatSheet } from "./heat-sheet.ts";

/** Text at a point in the world. Labels are placed in the order given, each clear of those before it. */
export type Label = { point: Vec3; text: string; colour: string; side: "above" | "below" };

const ARC_POINTS = 48;
/** Metres above the ground at which lines on it are drawn. */
const HOVER = 0.25;
const MOST_DASHES = 150;

const arcBuffer = new Float64Array(ARC_POINTS * 3);

const ringAngles = (fraction: number): number[] =>
  Array.from({ length: 33 }, (_, index) => (index * fraction * Math.PI) / 16);

/** Draws annotations in the world, in one colour at a time. Widths are in pixels. */
export class Pen {
  private hex = "#ffffff";
  private colour: Rgb = WHITE;

  constructor(
    private readonly strokes: Strokes,
    private readonly sheet: HeatSheet,
    private readonly scene: Scene,
    readonly labels: Label[],
  ) {}

  use(hex: string): this {
    if (hex !== this.hex) this.colour = rgb(hex);
    this.hex = hex;
    return this;
  }

  /** Or on the water, which would hide what was drawn on its bed. */
  onGround(x: number, z: number): Vec3 {
    const { terrain, waters } = this.scene;
    return vec3(x, (isInWater(waters, { x, z }) ? WATER_LEVEL : heightAt(terrain, x, z)) + HOVER, z);
  }

  line(points: Vec3[], width: number, alpha = 1): void {
    for (let index = 1; index < points.length; index++)
      this.strokes.line(points[index - 1], points[index], width, this.colour, alpha);
  }

  /** `dash` is metres from one dash to the next. */
  dashes(from: Vec3, to: Vec3, dash: number, width: number, alpha = 1): void {
    const count = Math.min(Math.ceil(distance(from, to) / dash), MOST_DASHES);
    for (let index = 0; index < count; index++) {
      this.line([lerp(vec3(), from, to, index / count), lerp(vec3(), from, to, (index + 0.6) / count)], width, alpha);
    }
  }

  dot(point: Vec3, width: number, alpha = 1): void {
    this.strokes.dot(point, width, this.colour, alpha);
  }

  /** A line whose last `head` metres taper to a point. */
  arrow(from: Vec3, to: Vec3, head: number, width: number): void {
    const fraction = Math.min(0.5, head / distance(from, to));
    const back = (part: number): Vec3 => lerp(vec3(), to, from, fraction * part);
    this.line([from, back(1)], width);
    for (let step = 0; step < 5; step++) this.line([back((step + 1) / 5), back(step / 5)], width * (0.5 + 0.75 * step));
  }

  arc(shot: Solution, width: number, alpha = 1): void {
    sampleArc(shot, arcBuffer);
    this.line(
      Array.from({ length: ARC_POINTS }, (_, index) =>
        vec3(arcBuffer[index * 3], arcBuffer[index * 3 + 1], arcBuffer[index * 3 + 2]),
      ),
      width,
      alpha,
    );
  }

  /** A ring on the ground, or the first `fraction` of one. */
  ring({ x, z }: Vec3, radius: number, width: number, alpha = 1, fraction = 1): void {
    this.line(
      ringAngles(fraction).map((angle) => this.onGround(x + radius * Math.sin(angle), z + radius * Math.cos(angle))),
      width,
      alpha,
    );
  }

  /**
   * A ring that a unit would fit in, were its centre at `point`; `part` makes it larger or smaller. A flyer's is at its
   * own height, and a full one stands on a line from the ground. With no such unit, it is for a standard tank.
   */
  ringUnit(point: Vec3, tank: number, width: number, part = 1): void {
    const unit = this.scene.tanks[tank];
    const radius = part * (unit ? length(unit.size) / 2 : TANK.radius);
    if (!unit?.flying) {
      this.ring(point, radius, width);
      return;
    }
    const { x, y, z } = point;
    this.line(
      ringAngles(1).map((angle) => vec3(x + radius * Math.sin(angle), y, z + radius * Math.cos(angle))),
      width,
    );
    if (part >= 1) this.line([this.onGround(x, z), point], 1, 0.5);
  }

  /** A ring round a point in the air, facing `eye`, or the first `fraction` of one. */
  halo(point: Vec3, eye: Vec3, radius: number, width: number, alpha = 1, fraction = 1): void {
    const yaw = Math.atan2(point.x - eye.x, point.z - eye.z);
    const pitch = Math.asin((point.y - eye.y) / distance(point, eye));
    const right = vec3(Math.cos(yaw), 0, -Math.sin(yaw));
    const up = vec3(-Math.sin(pitch) * Math.sin(yaw), Math.cos(pitch), -Math.sin(pitch) * Math.cos(yaw));
    const rim = (angle: number): Vec3 =>
      addScaled(vec3(), addScaled(vec3(), point, right, radius * Math.sin(angle)), up, radius * Math.cos(angle));
    this.line(ringAngles(fraction).map(rim), width, alpha);
  }

  /** Colours the ground by how much weight lies within `reach` metres, seen from above. */
  heatMap(marks: Plan["marks"], reach: number): void {
    for (const tile of heatTiles(marks, reach)) {
      const { x, z, side } = tile;
      const heights = CORNERS.map(([across, along]) => this.onGround(x + across * side, z + along * side).y);
      this.sheet.addTile(tile, heights);
    }
  }

  /** A heat map for the air: a puff at each mark. The hottest are drawn last, so that they show from any side. */
  heatCloud(marks: Plan["marks"], reach: number): void {
    for (const { point, heat } of heatOfMarks(marks, reach))
      this.strokes.mist(point, point, 0.7 * reach, heatColour(heat), 0.45 + 0.4 * heat);
  }

  /** A slanted cross, `size` metres each way, that reads as one from any side. */
  cross(point: Vec3, size: number, width: number): void {
    for (const way of [vec3(1, 1, 1), vec3(1, -1, 1), vec3(-1, 1, 1), vec3(1, 1, -1)]) {
      this.line([addScaled(vec3(), point, way, -size), addScaled(vec3(), point, way, size)], width);
    }
  }

  label(point: Vec3, text: string, side: Label["side"] = "above"): void {
    this.labels.push({ point, text, colour: this.hex, side });
  }
}
