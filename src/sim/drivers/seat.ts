import type { Command } from "../../protocol/command.ts";
import { TICK } from "../../protocol/rules.ts";
import { spotDistance } from "../navigation/geometry.ts";
import type { Driver, DriverContext, Pose } from "./driver.ts";
import { manualDriver } from "./manual.ts";
import { orbiter } from "./orbiter.ts";
import { skirmisher } from "./skirmisher.ts";

/** m/s. A bot is slower than a player going forwards, and no faster in reverse. */
const SPEED = { dashing: 11, circling: 8 };
/** The least and the most: of the metres that it keeps from its enemy, and of the seconds of a spell. */
const RANGE = [65, 95] as const;
const SPELL = [4, 8] as const;
/** Mean seconds between its reversals as it circles, and the fraction of spells in which it dashes by choice. */
const REVERSALS = 2;
const RESTLESS = 0.15;
/** It circles only an enemy that is within this many times its range. */
const NEAR = 1.3;

/** Drives in spells: it circles an enemy that it can see, reversing at random, or else dashes to a new position. */
function botDriver(context: DriverContext, power: number): Driver {
  const { random } = context;
  let driver: Driver | undefined;
  let secondsLeft = 0;

  function nextSpell(pose: Pose): Driver {
    const [enemy, range] = [context.nearestEnemy(), random.between(...RANGE)];
    const isEngaged = enemy && spotDistance(pose, enemy) < NEAR * range && context.hasView(pose, enemy);
    const here = { ...context, start: { ...pose } };
    const next =
      isEngaged && random.between() > RESTLESS
        ? orbiter({ kind: "orbiter", range, speed: SPEED.circling * power, interval: REVERSALS }, here)
        : skirmisher({ kind: "skirmisher", range, speed: SPEED.dashing * power, pause: 0 }, here);
    next.controls.speed = pose.speed;
    secondsLeft = random.between(...SPELL);
    return next;
  }

  return {
    get controls() {
      return driver?.controls ?? context.start;
    },
    steer(pose, elapsed) {
      secondsLeft -= elapsed * TICK;
      if (driver && secondsLeft > 0) return driver.steer(pose, elapsed);
      driver = nextSpell(pose);
      return driver.steer(pose, 1);
    },
  };
}

/** Drives a player's tank by its commands, or as a bot if the present one asks for that. `power` scales its top speed. */
export function seatDriver(context: DriverContext, command: () => Command, power = 1): Driver {
  return command().autopilot ? botDriver(context, power) : manualDriver(context, command, power);
}
