import type { SimContext } from "./context.ts";

export const stepHulls = ({ physics }: SimContext): void => physics.hulls.step();
export const stepShells = ({ physics }: SimContext): void => physics.shells.step();
export const awaitHulls = ({ physics }: SimContext): void => physics.hulls.awaitStep?.();
export const awaitShells = ({ physics }: SimContext): void => physics.shells.awaitStep?.();
