import { aimingOf } from "../../sim/gunnery/aiming.ts";

/** A scenario with the defaults that the reader leaves unset filled in, as the sim fills them. */
export function inForce({ world, tanks, ...rest }) {
  return {
    ...rest,
    world: { ...world, drag: world.drag ?? 0 },
    tanks: tanks.map(({ gunner, ...tank }) => ({
      ...tank,
      gunner: gunner && { ...gunner, ...aimingOf(gunner, world.drag) },
    })),
  };
}
