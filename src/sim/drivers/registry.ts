import * as z from "zod";
import { toRadians } from "../../math/scalar.ts";
import { heightOf, type Place, spotOf } from "../place.ts";
import { circle, circleSettings, eight, eightSettings } from "./circles.ts";
import { convoy, convoySettings } from "./convoy.ts";
import { customSettings } from "./custom-settings.ts";
import { dodger, dodgerSettings } from "./dodger.ts";
import type { Driver, DriverContext, Manoeuvre } from "./driver.ts";
import { orbiter, orbiterSettings } from "./orbiter.ts";
import { patrol, patrolSettings } from "./patrol.ts";
import { recording, recordingSettings } from "./recording.ts";
import { skirmisher, skirmisherSettings } from "./skirmisher.ts";
import { slalom, slalomSettings } from "./slalom.ts";
import { stopGo, stopGoSettings } from "./stop-go.ts";
import { surfer, surferSettings } from "./surfer.ts";
import { wanderer, wandererSettings } from "./wanderer.ts";

function kind<Settings extends z.ZodObject>(
  settings: Settings,
  create: (settings: z.output<Settings>, context: DriverContext) => Driver,
) {
  return { settings, create: create as (settings: unknown, context: DriverContext) => Driver };
}

const KINDS = [
  kind(patrolSettings, patrol),
  kind(circleSettings, circle),
  kind(eightSettings, eight),
  kind(slalomSettings, slalom),
  kind(stopGoSettings, stopGo),
  kind(wandererSettings, wanderer),
  kind(dodgerSettings, dodger),
  kind(orbiterSettings, orbiter),
  kind(surferSettings, surfer),
  kind(convoySettings, convoy),
  kind(skirmisherSettings, skirmisher),
  kind(recordingSettings, recording),
  // The sim hands such a tank to the user's module. With none, it stands still.
  kind(customSettings, (_, { start }) => parked(start.heading)),
];

type KindSettings = (typeof KINDS)[number]["settings"];

export const driverSettings = z.discriminatedUnion(
  "kind",
  KINDS.map(({ settings }) => settings) as [KindSettings, ...KindSettings[]],
);

const STAY: Manoeuvre = { ticks: 600, turn: 0, gain: 0 };

export function parked(heading: number): Driver {
  return { controls: { heading, speed: 0 }, steer: () => STAY };
}

/** Where a tank stands at the start. */
export function startOf({ position, heading }: { position: Place; heading: number }): DriverContext["start"] {
  return { ...spotOf(position), heading: toRadians(heading), speed: 0, height: heightOf(position) };
}

export function createDriver(settings: z.output<typeof driverSettings> | undefined, context: DriverContext): Driver {
  const found = KINDS.find((candidate) => candidate.settings.shape.kind.value === settings?.kind);
  return found ? found.create(settings, context) : parked(context.start.heading);
}
