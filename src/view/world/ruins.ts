import { createRandom } from "../../math/random.ts";
import { vec3 } from "../../math/vec3.ts";
import type { Section } from "../../protocol/scene.ts";
import { type Rgb, shade } from "../colour.ts";
import type { Instances } from "../instances.ts";
import type { GroundMesh } from "./ground.ts";

/** Metres above the ground that rubble may stand. A hull drives through it, and a shell is not stopped. */
const RUBBLE_HEIGHT = 0.55;
/** On each side of a section that is about to fall. */
const MOST_CRACKS = 5;

/** The low heap that a fallen section leaves. `fraction` of it is what has so far been knocked off one that stands. */
export function placeRubble(
  chunks: Instances,
  { center, size }: Section,
  seed: number,
  colour: Rgb,
  ground: GroundMesh,
  fraction = 1,
): void {
  const roll = createRandom(seed).between;
  const count = fraction * Math.min(10 + 0.7 * size.x * size.z, 60);
  for (let piece = 0; piece < count; piece++) {
    const [x, z] = [center.x + roll(-1, 1) * (size.x / 2 + 0.6), center.z + roll(-1, 1) * (size.z / 2 + 1)];
    const block = vec3(roll(0.6, 1.8), RUBBLE_HEIGHT * roll(0.5, 1.1), roll(0.5, 1.3));
    const spot = vec3(x, ground.heightAt(x, z) + 0.1, z);
    chunks.placeBox(spot, block, shade(colour, roll(0.55, 0.95)), roll(0, 6), roll(-0.25, 0.25));
  }
}

/** Shot holes with cracks running from them, more of them as `damage` rises from 0 to 1. */
export function placeCracks(
  chunks: Instances,
  section: Section,
  seed: number,
  colour: Rgb,
  ground: GroundMesh,
  damage: number,
): void {
  const { center, size, look } = section;
  const top = center.y + size.y / 2;
  const bottom = Math.max(center.y - size.y / 2, Math.min(ground.heightAt(center.x, center.z), center.y));
  const dark = shade(colour, 0.2);
  for (let side = 0; side < 4; side++) {
    const roll = createRandom(4 * seed + side + 1000).between;
    const yaw = (side * Math.PI) / 2;
    const [span, depth] = side % 2 ? [size.z, size.x] : [size.x, size.z];
    const reach = Math.min(1.5, 0.3 * span, 0.3 * (top - bottom));
    // The marks are deep enough to meet a wall that stands a little inside its box.
    const mark = (across: number, y: number, wide: number, tall: number, turn: number): void => {
      const out = depth / 2 - 0.22;
      const spot = vec3(
        center.x + across * Math.cos(yaw) + out * Math.sin(yaw),
        y,
        center.z + out * Math.cos(yaw) - across * Math.sin(yaw),
      );
      chunks.placeBox(spot, vec3(wide, tall, 0.56), dark, yaw, 0, turn);
    };
    for (let hole = 0; hole < damage * MOST_CRACKS; hole++) {
      const across = roll(-1, 1) * (look === "silo" ? 0.12 * span : span / 2 - reach);
      const y = roll(bottom + reach, top - reach - (look === "house" ? 0.3 * (top - bottom) : 0));
      mark(across, y, reach * roll(0.4, 0.7), reach * roll(0.4, 0.6), roll(0, 3));
      for (let crack = 0; crack < 3; crack++) {
        const turn = 2.1 * crack + roll(0, 1.4);
        mark(across + 0.5 * reach * Math.cos(turn), y + 0.5 * reach * Math.sin(turn), reach, 0.11, turn);
      }
    }
  }
  placeRubble(chunks, section, seed, colour, ground, damage / 2);
}
