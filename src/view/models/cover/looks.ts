import { Matrix } from "@babylonjs/core/Maths/math.vector";
import { createRandom } from "../../../math/random.ts";
import { clamp } from "../../../math/scalar.ts";
import type { Landscape, Obstacle, ObstacleLook, Scene } from "../../../protocol/scene.ts";
import { heightAt, type Terrain } from "../../../terrain/terrain.ts";
import { lamp, type Rgb, rgb, shade } from "../../colour.ts";
import { hash01 } from "../../hash.ts";
import { type Palette, paletteOf } from "../../world/palettes.ts";
import type { MeshBuilder } from "../mesh-builder.ts";
import { house } from "./house.ts";
import { bunker, tower, wall } from "./masonry.ts";
import { rock } from "./rock.ts";
import { pick, type Site } from "./site.ts";
import { CONTAINER_PAINTS, containers, crates, silos } from "./stores.ts";

/** Each model, and the least width and height that it is designed for. A smaller or a vast one is scaled to its box. */
const MODELS: Record<ObstacleLook, { build: (site: Site) => void; least: [number, number] }> = {
  wall: { build: wall, least: [1, 1] },
  house: { build: house, least: [5, 4.5] },
  tower: { build: tower, least: [4, 8] },
  rock: { build: rock, least: [2, 1.5] },
  container: { build: containers, least: [2, 2] },
  crates: { build: crates, least: [1.2, 1.2] },
  silo: { build: silos, least: [4, 6] },
  bunker: { build: bunker, least: [4, 3] },
};
const LARGEST = 120;

const BRICK: Record<Landscape, string> = { meadow: "#b96f50", desert: "#b46a4a", snow: "#a5624e" };
const CONCRETE: Record<Landscape, string> = { meadow: "#a3a596", desert: "#c2ae90", snow: "#9aa1ab" };
const HOUSES: Record<Landscape, string[]> = {
  meadow: ["#f3e9d2", "#f0d9a4", "#ecd0bc", "#dfe3d8"],
  desert: ["#f2dcb4", "#e8bf90", "#f6ecd8", "#dfa67c"],
  snow: ["#9a6a44", "#a8503c", "#c09a5a", "#6f8494"],
};
const GLASS = rgb("#333c4c");
const LIT_WINDOW = lamp("#ffd27a");

/** An obstacle's main colour. `index` is its place in the scene. */
export function colourOf({ obstacles, landscape, seed }: Scene, palette: Palette, index: number): Rgb {
  const { look, health } = obstacles[index];
  const luck = hash01(seed, index, 3);
  const colours: Record<ObstacleLook, Rgb> = {
    wall: health ? rgb(BRICK[landscape]) : palette.stone,
    house: rgb(pick(HOUSES[landscape], luck)),
    tower: health ? rgb(BRICK[landscape]) : palette.stone,
    rock: palette.rock,
    container: pick(CONTAINER_PAINTS, luck),
    crates: rgb("#c49a5e"),
    silo: rgb(pick(["#cfd4d6", "#dcd5c2"], luck)),
    bunker: rgb(CONCRETE[landscape]),
  };
  return colours[look];
}

/** The height at which a model's floor is: that of the ground under it, but within its box. */
function floorOf({ center, size, look }: Obstacle, terrain: Terrain): number {
  const heights = [-0.5, 0, 0.5].flatMap((x) =>
    [-0.5, 0, 0.5].map((z) => heightAt(terrain, center.x + x * size.x, center.z + z * size.z)),
  );
  const ground = look === "rock" || look === "wall" ? Math.min(...heights) - 0.3 : heights[4];
  return clamp(ground, center.y - size.y / 2, center.y + 0.3 * size.y);
}

/** Gives a function that adds the model of an obstacle, or of one section of it, which fills its box. */
export function coverModeller(
  scene: Scene,
  terrain: Terrain,
  isPlain: boolean,
): (builder: MeshBuilder, piece: Obstacle, index: number) => void {
  const { landscape, timeOfDay, seed } = scene;
  const palette = paletteOf(landscape);
  return (builder, piece, index) => {
    const { center, size, look, health } = piece;
    const colour = colourOf(scene, palette, index);
    const [bottom, top] = [center.y - size.y / 2, center.y + size.y / 2];
    const floor = isPlain ? top : floorOf(piece, terrain);
    const footing = look === "house" ? shade(palette.stone, 0.7) : shade(colour, isPlain ? 1 : 0.75);
    if (floor > bottom)
      builder.box(footing, [size.x, floor - bottom, size.z], [center.x, (floor + bottom) / 2, center.z]);
    if (isPlain) return;

    const { build, least } = MODELS[look];
    const [long, wide] = [Math.max(size.x, size.z), Math.min(size.x, size.z)];
    const [length, width] = [long, wide].map((metres) => clamp(metres, least[0], LARGEST));
    const height = clamp(top - floor, least[1], LARGEST);
    builder.frame = Matrix.Scaling(long / length, (top - floor) / height, wide / width)
      .multiply(Matrix.RotationY(size.x >= size.z ? 0 : Math.PI / 2))
      .setTranslationFromFloats(center.x, floor, center.z);
    const window = timeOfDay === "dusk" ? LIT_WINDOW : GLASS;
    const roll = createRandom(seed + Math.round(31 * center.x + 1709 * center.z)).between;
    build({ builder, length, width, height, floor, landscape, palette, colour, window, canBreak: !!health, roll });
    builder.frame = Matrix.Identity();
  };
}
