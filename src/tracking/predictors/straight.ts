import { addScaled, clone, type Vec3, ZERO } from "../../math/vec3.ts";
import type { Forecast, Predictor, Sighting } from "./predictor.ts";

function straightOn(from: Vec3, heldVelocity: Vec3): Forecast {
  const position = clone(from);
  const velocity = clone(heldVelocity);
  return { path: (time, out) => addScaled(out, position, velocity, time), velocity };
}

/** No lead: the target will be where it is. */
export function direct(sighting: Sighting): Predictor {
  return { forecast: () => straightOn(sighting.position, ZERO) };
}

/** The target will hold its velocity. */
export function linear(sighting: Sighting): Predictor {
  return { forecast: () => straightOn(sighting.position, sighting.velocity) };
}
