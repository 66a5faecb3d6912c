import type { SimContext } from "./context.ts";

/** Keeps fresh the index in which drivers look up their nearest enemy. */
export function locateEnemies({ senses }: SimContext): void {
  senses.enemies.update();
}
