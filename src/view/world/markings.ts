import { DynamicTexture } from "@babylonjs/core/Materials/Textures/dynamicTexture";
import type { Scene as BabylonScene } from "@babylonjs/core/scene";
import { createRandom } from "../../math/random.ts";
import type { Road, Scene } from "../../protocol/scene.ts";
import { mix, type Rgb, rgb, shade, WHITE } from "../colour.ts";
import { roadsOf, YARDS } from "./clearings.ts";
import type { Palette } from "./palettes.ts";
import type { Markings } from "./shading.ts";

type Pen = CanvasRenderingContext2D;

const PAVING = rgb("#aaa69e");
const TARMAC = rgb("#74767e");
/** Metres: a road this wide is paved, as a runway is, and a narrower one is a dirt track. */
const PAVED = 14;
/** Metres left blank round the picture, whose outermost texels are stretched over all the ground beyond it. */
const BORDER = 24;
/** Metres of a road's bend that are rounded off. */
const BEND = 5;

const css = (colour: Rgb, alpha: number): string => `rgb(${colour.map((part) => 255 * part).join(" ")} / ${alpha})`;

/** Follows a road, `aside` metres to its right. */
function trace(pen: Pen, { points }: Road, aside = 0): void {
  pen.beginPath();
  for (let leg = 1; leg < points.length; leg++) {
    const [[x, z], [toX, toZ]] = [points[leg - 1], points[leg]];
    const length = Math.hypot(toX - x, toZ - z) || 1;
    const [alongX, alongZ] = [(toX - x) / length, (toZ - z) / length];
    const at = (metres: number): [number, number] => [
      x + alongX * metres + alongZ * aside,
      z + alongZ * metres - alongX * aside,
    ];
    const bend = Math.min(BEND, length / 2);
    if (leg === 1) pen.moveTo(...at(0));
    else pen.quadraticCurveTo(...at(0), ...at(bend));
    pen.lineTo(...at(leg === points.length - 1 ? length : length - bend));
  }
}

function paintRoads(pen: Pen, roads: Road[], { road: dirt, soil }: Palette): void {
  const paint = (some: Road[], colour: string, widthOf: (width: number) => number, aside = 0): void => {
    for (const road of some) {
      Object.assign(pen, { strokeStyle: colour, lineWidth: widthOf(road.width) });
      trace(pen, road, aside * road.width);
      pen.stroke();
    }
  };
  const [tracks, paved] = [roads.filter(({ width }) => width < PAVED), roads.filter(({ width }) => width >= PAVED)];
  pen.lineCap = pen.lineJoin = "round";
  paint(roads, css(mix(dirt, soil, 0.3), 0.3), (width) => width + 2.4);
  paint(tracks, css(dirt, 0.95), (width) => width);
  for (const aside of [-0.2, 0.2]) paint(tracks, css(soil, 0.2), (width) => 0.13 * width, aside);
  pen.lineCap = "butt";
  paint(paved, css(WHITE, 0.7), (width) => width);
  paint(paved, css(mix(TARMAC, dirt, 0.2), 1), (width) => width - 1);
  pen.setLineDash([7, 6]);
  paint(paved, css(WHITE, 0.75), () => 0.7);
}

function paintYards(pen: Pen, { obstacles, seed }: Scene, palette: Palette): void {
  const roll = createRandom(seed + 5).between;
  for (const isShadow of [false, true]) {
    for (const { center, size, look, health } of obstacles) {
      const fill = (margin: number, colour: string, corners: number | number[]): void => {
        pen.fillStyle = colour;
        pen.beginPath();
        const [width, length] = [size.x + 2 * margin, size.z + 2 * margin];
        pen.roundRect(center.x - width / 2, center.z - length / 2, width, length, corners);
        pen.fill();
      };
      const yard = YARDS[look];
      if (isShadow) {
        // Less of the sky is seen at the foot of a wall.
        if (!health) for (const margin of [0.3, 0.8]) fill(margin, css(shade(palette.soil, 0.4), 0.12), margin);
      } else if (look === "container" || look === "silo") {
        fill(yard, css(mix(PAVING, palette.road, 0.3), 0.9), 0.6);
      } else {
        const earth = css(look === "rock" ? palette.steep : palette.road, 0.3);
        for (const part of [1, 0.7, 0.4])
          fill(
            yard * part,
            earth,
            [0, 0, 0, 0].map(() => yard * roll(0.8, 2.2)),
          );
      }
    }
  }
}

/** Paints the roads, and the yards round cover. A scene with neither has no markings. */
export function paintMarkings(
  babylon: BabylonScene,
  scene: Scene,
  palette: Palette,
  texels: number,
): Markings | undefined {
  const roads = roadsOf(scene);
  const reaches = [
    ...roads.flatMap(({ points, width }) => points.map(([x, z]) => ({ middle: [x, z], half: [width, width] }))),
    ...scene.obstacles.map(({ center, size }) => ({ middle: [center.x, center.z], half: [size.x / 2, size.z / 2] })),
  ];
  if (reaches.length === 0) return undefined;
  const [[left, width], [near, length]] = [0, 1].map((axis) => {
    const least = Math.min(...reaches.map(({ middle, half }) => middle[axis] - half[axis]));
    const extent = Math.max(...reaches.map(({ middle, half }) => middle[axis] + half[axis])) - least;
    const border = BORDER + extent / 50;
    return [least - border, extent + 2 * border];
  });
  const texture = new DynamicTexture("markings", texels, babylon, true);
  texture.anisotropicFilteringLevel = 8;
  const pen = texture.getContext() as Pen;
  pen.scale(texels / width, texels / length);
  pen.translate(-left, -near);
  paintYards(pen, scene, palette);
  paintRoads(pen, roads, palette);
  texture.update(false, true);
  return { texture, bounds: [left, near, width, length] };
}
