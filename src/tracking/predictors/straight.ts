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
  return { ignoresPull: true, forecast: () => straightOn(track.position, ZERO) };
}

/** The target will hold its velocity. */
export function linear(track: Track): Model {
  return { forecast: () => straightOn(track.position, track.velocity) };
}

/** The target will keep an acceleration, as a thrown thing does. That is as sure as a lap. */
export function thrown(track: Track, pull: Vec3): ModelForecast {
  const [position, velocity, acceleration] = [track.position, track.velocity, pull].map(clone);
  return {
    path: (time, out) => addScaled(out, addScaled(out, position, velocity, time), acceleration, (time * time) / 2),
    repeats: true,
  };
}
