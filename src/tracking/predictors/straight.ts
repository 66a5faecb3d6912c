import { addScaled, clone, type Vec3, ZERO } from "../../math/vec3.ts";
import type { Track } from "../track.ts";
import type { Model, ModelForecast } from "./model.ts";

function straightOn(from: Vec3, heldVelocity: Vec3): ModelForecast {
  const position = clone(from);
  const velocity = clone(heldVelocity);
  return { path: (time, out) => addScaled(out, position, velocity, time), velocity };
}

/** No lead: the target will be where it is. */
export function direct(track: Track): Model {
  return { forecast: () => straightOn(track.position, ZERO) };
}

/** The target will hold its velocity. */
export function linear(track: Track): Model {
  return { forecast: () => straightOn(track.position, track.velocity) };
}
