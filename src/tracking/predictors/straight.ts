import { addScaled, clone, scale, type Vec3, vec3, ZERO } from "../../math/vec3.ts";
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

const PARTIAL_LEAD = 0.75;

/** The target will fall short of its course, as one does that brakes or swerves when it is shot at. */
export function partial(track: Track): Model {
  return { forecast: () => straightOn(track.position, scale(vec3(), track.velocity, PARTIAL_LEAD)) };
}
