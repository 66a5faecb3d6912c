import { createRandom } from "../../math/random.ts";
import { type Vec3, vec3 } from "../../math/vec3.ts";
import type { Scene } from "../../protocol/scene.ts";
import { mix, type Rgb, shade, WHITE } from "../colour.ts";
import type { Instances } from "../instances.ts";
import { lump, mountain, trees, tuft } from "../models/scenery.ts";
import type { PlayArea } from "../play-area.ts";
import { clearingsOf } from "./clearings.ts";
import type { Daylight } from "./daylight.ts";
import type { GroundMesh } from "./ground.ts";
import type { Palette } from "./palettes.ts";

const MOUNTAINS = 56;
const TREES = 1100;
const TUFTS = 5000;
const THICKETS = 70;
const STONES = 500;
/** Clumps round one water. */
const MOST_REEDS = 60;
/** Metres that a tree keeps from roads, water and cover. */
const TREE_ROOM = 4;
/** Metres of digging under a prop at which it is gone. */
const UNDERMINED = 0.1;

/** `yaw` is in radians. */
type Prop = { batch: Instances; spot: Vec3; size: number; colour: Rgb; yaw?: number };

/** Two ranges, one behind the other, well beyond the map's corners. */
export function raiseMountains(
  daylight: Daylight,
  { seed, landscape, terrain }: Scene,
  ground: GroundMesh,
  palette: Palette,
): void {
  const roll = createRandom(seed + 2).between;
  const peaks = daylight.instances(
    mountain(palette.mountain, palette.peak, landscape === "desert"),
    "mountains",
    false,
  );
  for (let peak = 0; peak < MOUNTAINS; peak++) {
    const far = peak % 2;
    const bearing = ((peak + roll()) * 2 * Math.PI) / MOUNTAINS;
    const away = 0.71 * terrain.size + 520 + 280 * far + roll(0, 120);
    const [x, z] = [away * Math.sin(bearing), away * Math.cos(bearing)];
    const width = roll(190, 330) + 130 * far;
    peaks.place(vec3(x, ground.heightAt(x, z), z), width, shade(WHITE, roll(0.88, 1)), roll(0, 6), 0, roll(0.14, 0.3));
  }
  peaks.commit();
}

/**
 * Nothing here stops a tank or a shell, so trees stand outside the arena, and all within it is low enough to drive over.
 * Gives a function to call when craters have changed: it takes away what they undermine, and puts back the rest.
 */
export function scatterProps(
  daylight: Daylight,
  scene: Scene,
  ground: GroundMesh,
  palette: Palette,
  arena: PlayArea,
  density: number,
): () => void {
  const roll = createRandom(scene.seed + 1).between;
  const outside = ({ x, z }: Vec3): number =>
    Math.max(Math.abs(x - arena.x) - arena.halfX, Math.abs(z - arena.z) - arena.halfZ);
  const somewhere = (margin: number): Vec3 => {
    const x = arena.x + roll(-1, 1) * (arena.halfX + margin);
    const z = arena.z + roll(-1, 1) * (arena.halfZ + margin);
    return vec3(x, ground.heightAt(x, z), z);
  };

  const kinds = trees(scene.landscape).map((builder) => daylight.instances(builder, "trees"));
  for (const { mesh } of kinds) mesh.material = daylight.coverPaint;
  const forest: Prop[] = [];
  const lushness = scene.landscape === "meadow" ? 1 : 0.4;
  const wanted = TREES * density * (scene.landscape === "desert" ? 0.3 : 1);
  for (let tries = 0; tries < 20 * TREES && forest.length < wanted; tries++) {
    const spot = somewhere(20 + 240 * roll() ** 2);
    if (outside(spot) < 6 || ground.noise(spot.x / 70 + 70, spot.z / 70) < roll(-0.25, 0.9)) continue;
    const kind = Math.abs(ground.noise(spot.x / 160, spot.z / 160 + 30) + roll(-0.35, 0.35)) * kinds.length;
    const batch = kinds[Math.min(Math.floor(kind), kinds.length - 1)];
    forest.push({ batch, spot, size: roll(0.8, 1.5), colour: shade(WHITE, roll(0.85, 1.05)), yaw: roll(0, 6) });
  }

  const tufts = daylight.instances(tuft(), "tufts", false);
  const stones = daylight.instances(lump(), "stones");
  const small: Prop[] = [];
  for (let clump = 0; clump < (TUFTS * density * lushness) / 4; clump++) {
    const middle = somewhere(50);
    const colour = roll() < 0.12 ? palette.flower : mix(palette.tuft, palette.high, roll(0, 0.6));
    for (let blade = 0; blade < 4; blade++) {
      const [x, z] = [middle.x + roll(-2, 2), middle.z + roll(-2, 2)];
      small.push({ batch: tufts, spot: vec3(x, ground.heightAt(x, z), z), size: roll(0.6, 1.2), colour });
    }
  }
  for (let stone = 0; stone < STONES * density; stone++) {
    const spot = somewhere(90);
    const size = outside(spot) > 4 ? 1 + 5 * roll() ** 3 : roll(0.5, 1.3);
    small.push({ batch: stones, spot, size, colour: shade(palette.rock, roll(0.85, 1.15)) });
  }
  for (let thicket = 0; thicket < THICKETS * density * lushness; thicket++) {
    const middle = somewhere(10);
    for (let bush = 0; bush < 3; bush++) {
      const [x, z] = [middle.x + roll(-2, 2), middle.z + roll(-2, 2)];
      small.push({
        batch: stones,
        spot: vec3(x, ground.heightAt(x, z) + 0.2, z),
        size: roll(1.2, 2.6),
        colour: shade(palette.bush, roll(0.85, 1.15)),
      });
    }
  }
  for (const { center, size } of scene.waters) {
    for (let clump = 0; clump < Math.min((size[0] + size[1]) / 5, MOST_REEDS) * density; clump++) {
      const [axis, side, along] = [Math.round(roll()), Math.sign(roll(-1, 1)), roll(-0.5, 0.5)];
      for (let reed = 0; reed < 5; reed++) {
        const bank = (of: number): number =>
          center[of] + (of === axis ? side * (size[of] / 2 + roll(1, 3.5)) : along * size[of] + roll(-2, 2));
        const [x, z] = [bank(0), bank(1)];
        const isStone = reed === 0 && roll() < 0.5;
        const colour = shade(isStone ? palette.rock : palette.tuft, roll(0.75, 1.05));
        small.push({
          batch: isStone ? stones : tufts,
          spot: vec3(x, ground.heightAt(x, z), z),
          size: roll(1.2, 2.2),
          colour,
        });
      }
    }
  }
  const isTaken = clearingsOf(scene);
  const props = [
    ...forest.filter(({ spot }) => !isTaken(spot, TREE_ROOM)),
    ...small.filter(({ spot, size }) => !isTaken(spot, size / 2)),
  ];

  let shown: Prop[] = [];
  const replant = (): void => {
    const standing = props.filter(({ spot }) => ground.dugAt(spot.x, spot.z) < UNDERMINED);
    if (standing.length === shown.length && standing.every((prop, index) => prop === shown[index])) return;
    shown = standing;
    for (const { batch, spot, size, colour, yaw = 100 * size } of standing)
      batch.place(spot, size, colour, yaw, 0, batch === stones ? 0.65 : 1);
    for (const batch of [...kinds, tufts, stones]) batch.commit();
  };
  replant();
  return replant;
}
