import { InputError } from "../io/error.ts";
import { TICKS_PER_SECOND } from "../protocol/rules.ts";
import type { Scenario } from "../scenario/schema.ts";
import type { ShotReport } from "./api.ts";
import { type DrivingScript, extendScript, followScript } from "./driving-script.ts";
import { type RunOptions, simulate, watchShots } from "./run.ts";

/** Seconds recorded past the last shot, for the shells still in the air. */
const RUN_OUT = 30;
/** Ticks of driving that one comparison may record, over all its tanks: 80 MB. */
const MOST_SCRIPTED = 5e6;

/** The scene with nothing left in it by which a shell could change how a tank moves. */
export function withoutShellEffects({ mission: _, ...scenario }: Scenario, duration: number): Scenario {
  return {
    ...scenario,
    duration,
    world: { ...scenario.world, craters: false },
    tanks: scenario.tanks.map((tank) => ({ ...tank, wave: 1, invulnerable: true })),
  };
}

/** Runs a scene once and scripts its drivers, so that even a dodger does the same for every gunner. `driven` is the user's own drive. */
export async function recordMotion(
  scenario: Scenario,
  driven: DrivingScript | undefined,
  runOptions: RunOptions,
): Promise<DrivingScript[]> {
  const duration = scenario.duration + RUN_OUT;
  const ticks = duration * TICKS_PER_SECOND;
  // A user's driver is not scripted: it is on trial too, and must see each gunner's own shells.
  const drivers = scenario.tanks.flatMap(({ driver }, tank) =>
    (driver && driver.kind !== "custom") || tank === driven?.tank ? [tank] : [],
  );
  if (drivers.length * ticks > MOST_SCRIPTED)
    throw new InputError(`${drivers.length} moving tanks are too many to record for so long. Choose fewer seconds.`);
  const scripts = drivers.map((tank): DrivingScript => ({ tank, skipped: 0, controls: [] }));
  await simulate({ ...scenario, duration }, runOptions, (sim) => {
    if (driven) followScript(sim, driven);
    return () => {
      for (const script of scripts) extendScript(sim, script, ticks);
    };
  });
  return scripts;
}

/** The shots of one tank's gunner, in the order in which they were fired, while scripted tanks drive as they did before. */
export async function tryGunner(
  scenario: Scenario,
  tank: number,
  scripts: DrivingScript[],
  runOptions: RunOptions,
): Promise<ShotReport[]> {
  const outcomes: ShotReport[] = [];
  await simulate(scenario, runOptions, (sim) => {
    for (const script of scripts) followScript(sim, script);
    return watchShots(sim, (shot) => outcomes.push(shot), [tank]);
  });
  return outcomes.sort((a, b) => a.time - b.time);
}
