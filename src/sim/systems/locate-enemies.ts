import type { SimContext } from "./context.ts";

/** Keeps fresh the index of drivers' nearest enemies. It runs after a tick, so a look between ticks sees what they will. */
export function locateEnemies({ senses }: SimContext): void {
  senses.enemies.update();
}
