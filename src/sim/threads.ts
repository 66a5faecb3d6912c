import type { StartThread } from "./physics/thread/channel.ts";
import type { SimSettings, TankSettings } from "./settings.ts";

/** With fewer tanks, handing the work over costs about what it saves. */
export const FEWEST_FOR_A_THREAD = 1000;

/** The drivers that take no notice of shells, and that gunners see only through their hulls. */
const HEEDLESS = ["patrol", "circle", "eight", "slalom", "stop-go", "wanderer", "orbiter", "convoy", "skirmisher"];

function canDriveAhead({ driver }: TankSettings): boolean {
  return !driver || HEEDLESS.includes(driver.kind) || (driver.kind === "dodger" && driver.reaction > 0);
}

/** A flyer's fall, and the course of a shell that is a target, would show a tick early. */
function showsEarly({ flying, invulnerable, gunner }: TankSettings): boolean {
  return (flying && !invulnerable) || gunner?.targets.includes("shells") === true;
}

/** Whether Havok's next step can run beside a tick's gunnery, with no change to any result. */
export function canOverlap({ tanks }: SimSettings): boolean {
  return tanks.every(
    (tank) => !tank.player && tank.wave === 1 && tank.delay === 0 && canDriveAhead(tank) && !showsEarly(tank),
  );
}

/** `start`, for a scene that is large enough to gain by it. */
export function threadFor({ tanks }: SimSettings, start: StartThread | undefined): StartThread | undefined {
  return tanks.length >= FEWEST_FOR_A_THREAD ? start : undefined;
}
