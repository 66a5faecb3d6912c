import type { Command } from "../../protocol/command.ts";
import type { Driver, DriverContext } from "./driver.ts";
import { manualDriver } from "./manual.ts";
import { skirmisher } from "./skirmisher.ts";

/** A bot is a little slower than a player, and keeps to the range at which a cannon's shell can be dodged. */
const BOT = { kind: "skirmisher", range: 75, speed: 10, pause: 0.2 } as const;

/** Drives a player's tank by its commands, or as a bot if the present one asks for that. `power` scales its top speed. */
export function seatDriver(context: DriverContext, command: () => Command, power = 1): Driver {
  return command().autopilot
    ? skirmisher({ ...BOT, speed: BOT.speed * power }, context)
    : manualDriver(context, command, power);
}
