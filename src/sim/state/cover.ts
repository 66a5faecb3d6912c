import { type Section, sectionsOf } from "../../protocol/cover.ts";
import type { Obstacle } from "../../protocol/scene.ts";

/** The cover that can break. */
export type Cover = {
  readonly sections: Section[];
  /** By section, as a fraction. Frames share it, so it is replaced and never changed. */
  health: Float32Array<ArrayBuffer>;
};

export function createCover(obstacles: Obstacle[]): Cover {
  const sections = obstacles.flatMap((obstacle, index) => (obstacle.health ? sectionsOf(obstacle, index) : []));
  return { sections, health: new Float32Array(sections.length).fill(1) };
}
