import { BoxIndex } from "../../math/box-index.ts";
import { vec3 } from "../../math/vec3.ts";
import { sectionsOf } from "../../protocol/cover.ts";
import type { Box, Obstacle, Section, Water } from "../../protocol/scene.ts";
import type { Fragment } from "../cover/fragments.ts";

/** Metres above and below the water in which a hull is stopped at its edge. A drone flies over that. */
const BANK_HEIGHT = 3;

/** One fall of a section: who caused it, and which units it has crushed, each of them once. */
export type Fall = { section: number; by: number; crushed: Set<number> };

/** `until` is the tick on which it is cleared away, or on which a tower that `isWhole` breaks up at the latest. */
export type Debris = Fragment & { id: number; fall: Fall; isWhole: boolean; until: number };

/** What stands in the way of hulls and shells. */
export type Cover = {
  /** The obstacles that nothing breaks. */
  readonly solid: Obstacle[];
  /** Boxes round the water, which only hulls meet. */
  readonly banks: Box[];
  readonly sections: Section[];
  readonly sectionIndex: BoxIndex;
  /** By section, as a fraction. Frames share it, so it is replaced and never changed. */
  health: Float32Array<ArrayBuffer>;
  /** Oldest first. */
  debris: Debris[];
  debrisMade: number;
};

export function createCover(obstacles: Obstacle[], waters: Water[], mapSize: number): Cover {
  const sections = obstacles.flatMap((obstacle, index) => (obstacle.health ? sectionsOf(obstacle, index) : []));
  return {
    solid: obstacles.filter(({ health }) => !health),
    banks: waters.map(({ center: [x, z], size: [width, length] }) => ({
      center: vec3(x, 0, z),
      size: vec3(width, 2 * BANK_HEIGHT, length),
    })),
    sections,
    sectionIndex: new BoxIndex(mapSize, sections),
    health: new Float32Array(sections.length).fill(1),
    debris: [],
    debrisMade: 0,
  };
}

/** All that a route must go round. */
export function barriersOf({ solid, banks, sections, health }: Cover): Box[] {
  return [...solid, ...banks, ...sections.filter((_, section) => health[section] > 0)];
}
