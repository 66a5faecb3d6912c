import * as z from "zod";
import type { Random } from "../../math/random.ts";
import { TICK } from "../../protocol/rules.ts";
import type { Driver, DriverContext } from "./driver.ts";
import { Orbit, orbitSettings } from "./orbit.ts";

export const orbiterSettings = z.strictObject({
  kind: z.literal("orbiter"),
  ...orbitSettings.shape,
  interval: z.number().min(0.1).max(86_400).describe("Mean seconds between reversals").default(2.5),
});

/**
 * Gives each tick's way round an orbit: 1 or −1. A reversal is as likely on any tick as on another, so the time since
 * the last says nothing of the next. It also reverses where it runs out of room.
 */
export function randomReversals(orbit: Orbit, interval: number, random: Random): () => number {
  let way = random.between() < 0.5 ? 1 : -1;
  return () => {
    const isCornered = orbit.safeSpeed(way) !== way && orbit.safeSpeed(-way) === -way;
    if (random.between() < TICK / interval || isCornered) way = -way;
    return way;
  };
}

/** Circles the nearest enemy, and reverses at random. It takes no notice of shells. */
export function orbiter(settings: z.output<typeof orbiterSettings>, context: DriverContext): Driver {
  const orbit = new Orbit(settings, context);
  const way = randomReversals(orbit, settings.interval, context.random);
  return { controls: orbit.controls, steer: (pose) => void orbit.drive(pose, way() * settings.speed) };
}
