import { set, vec3 } from "../../math/vec3.ts";
import type { SimEvent } from "../../protocol/events.ts";
import type { InterpolatedFrame } from "../../protocol/interpolated-frame.ts";
import type { Detail } from "./detail.ts";

/**
 * For each frame's events, their x, y and z; NaN for one that has no place. A crowd has 10,000 events a second, spread
 * over the heap, and reading each again for every picture took a quarter of the drawing.
 */
const PLACES = new WeakMap<SimEvent[], Float32Array>();
const place = vec3();

function placesOf(events: SimEvent[]): Float32Array {
  const known = PLACES.get(events);
  if (known) return known;
  const places = new Float32Array(3 * events.length).fill(Number.NaN);
  for (const [index, event] of events.entries()) {
    const point = event.kind === "launch" ? event.shot.start : event.kind === "impact" ? event.point : undefined;
    if (!point) continue;
    places[3 * index] = point.x;
    places[3 * index + 1] = point.y;
    places[3 * index + 2] = point.z;
  }
  PLACES.set(events, places);
  return places;
}

/** As `FrameHistory.recall`, without the launches and impacts that are too far off for detail. */
export function recallNear(
  { frameHistory, time }: InterpolatedFrame,
  seconds: number,
  detail: Detail,
  visit: (event: SimEvent, age: number, tick: number) => void,
): void {
  if (!detail.eye) {
    frameHistory.recall(time, seconds, visit);
    return;
  }
  frameHistory.recallFrames(time, seconds, ({ events, tick }, age) => {
    const places = placesOf(events);
    for (let index = events.length - 1; index >= 0; index--) {
      set(place, places[3 * index], places[3 * index + 1], places[3 * index + 2]);
      if (Number.isNaN(place.x) || detail.isNear(place)) visit(events[index], age, tick);
    }
  });
}
