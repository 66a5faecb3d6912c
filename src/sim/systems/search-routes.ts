import type { SimContext } from "./context.ts";

/** Goes on with the drivers' long searches, as far as the tick's budget allows. */
export function searchRoutes({ senses }: SimContext): void {
  senses.navigation.searches.work();
}
