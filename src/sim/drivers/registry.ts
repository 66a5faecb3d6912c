import * as z from "zod";
import { toRadians } from "../../math/scalar.ts";
import { circle, circleSettings, eight, eightSettings } from "./circles.ts";
import { convoy, convoySettings } from "./convoy.ts";
import { dodger, dodgerSettings } from "./dodger.ts";
import type { Driver, DriverContext, Manoeuvre, Pose } from "./driver.ts";
import { patrol, patrolSettings } from "./patrol.ts";
import { skirmisher, skirmisherSettings } from "./skirmisher.ts";
import { slalom, slalomSettings } from "./slalom.ts";
import { stopGo, stopGoSettings } from "./stop-go.ts";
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
  kind(convoySettings, convoy),
  kind(skirmisherSettings, skirmisher),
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
export function startOf({ position: [x, z], heading }: { position: number[]; heading: number }): Pose {
  return { x, z, heading: toRadians(heading), speed: 0 };
}

export function createDriver(settings: z.output<typeof driverSettings> | undefined, context: DriverContext): Driver {
  const found = KINDS.find((candidate) => candidate.settings.shape.kind.value === settings?.kind);
  return found ? found.create(settings, context) : parked(context.start.heading);
}
