import { norm } from "../../math/scalar.ts";

/** Metres. */
const EXIT_RADIUS = 6;

export function isAtExit(exit: [number, number] | undefined, x: number, z: number): boolean {
  return exit !== undefined && norm(x - exit[0], z - exit[1]) <= EXIT_RADIUS;
}
