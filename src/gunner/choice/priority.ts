import { distance, vec3 } from "../../math/vec3.ts";
import type { GunnerContext } from "../context.ts";
import { guessFlight } from "../flight-guess.ts";
import { Crowd } from "./crowd.ts";

/** What an enemy is worth to a gunner, for one look round. The highest wins. */
export type Worth = (unit: number) => number;

/** A crowd is reckoned for flights in steps of this ratio. */
const SAME_FLIGHT = 1.25;

const place = /* @__PURE__ */ vec3();

function crowding(context: GunnerContext, foresight: number): Worth {
  const { field, mount, tactics } = context;
  const crowds = new Map<number, Crowd>();
  return (unit) => {
    const flight = Math.min(guessFlight(context, unit, tactics.arc === "high"), tactics.maxTime);
    let seconds = 0.25;
    while (seconds * SAME_FLIGHT < flight) seconds *= SAME_FLIGHT;
    const reach = Math.min(tactics.maxRange ?? Infinity, field.extent);
    const crowd = crowds.get(seconds) ?? new Crowd(context, mount.pivot, reach, seconds + foresight);
    crowds.set(seconds, crowd);
    return crowd.mostCaught(field.positionAfter(unit, seconds + foresight, place));
  };
}

/** The gunner's `priority`, for a shot `foresight` seconds from now. */
export function worthOf(context: GunnerContext, foresight: number): Worth | undefined {
  const { field, mount, tactics } = context;
  switch (tactics.priority) {
    case "nearest":
      return (unit) => -distance(field.position(unit, place), mount.pivot);
    case "weakest":
      return (unit) => -field.health(unit);
    case "strongest":
      return (unit) => field.health(unit);
    case "crowded":
      return crowding(context, foresight);
    default:
      return tactics.priority;
  }
}
