import type { SimContext } from "./context.ts";

export function stepPhysics({ physics: { hulls, shells } }: SimContext): void {
  hulls.world.step();
  shells.step();
}
