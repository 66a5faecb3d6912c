import { InputError } from "../io/error.ts";
import { TICKS_PER_SECOND } from "../protocol/rules.ts";
import type { Scenario } from "../scenario/schema.ts";
import { recordTick, replayDriving, type Tape } from "../sim/tape.ts";
import type { ShotReport } from "./api.ts";
import { type RunOptions, simulate, watchShots } from "./run.ts";

/** Seconds recorded past the last shot, for the shells still in the air. */
const RUN_OUT = 30;
/** Ticks of driving that one comparison may record, over all its tanks: 80 MB. */
const MOST_TAPED = 5e6;

/** The scene with nothing left in it by which a shell could change how a tank moves. */
export function withoutShellEffects({ mission: _, ...scenario }: Scenario, duration: number): Scenario {
  return {
    ...scenario,
    duration,
    world: { ...scenario.world, craters: false },
    tanks: scenario.tanks.map((tank) => ({ ...tank, wave: 1, invulnerable: true })),
  };
}

/** Runs a scene once and tapes its drivers, so that even a dodger does the same for every gunner. `driven` is the user's own drive. */
export async function recordMotion(
  scenario: Scenario,
  driven: Tape | undefined,
  runOptions: RunOptions,
): Promise<Tape[]> {
  const duration = scenario.duration + RUN_OUT;
  const ticks = duration * TICKS_PER_SECOND;
  // A user's driver is not taped: it is on trial too, and must see each gunner's own shells.
  const drivers = scenario.tanks.flatMap(({ driver }, tank) =>
    (driver && driver.kind !== "custom") || tank === driven?.tank ? [tank] : [],
  );
  if (drivers.length * ticks > MOST_TAPED)
    throw new InputError(`${drivers.length} moving tanks are too many to record for so long. Choose fewer seconds.`);
  const tapes = drivers.map((tank): Tape => ({ tank, skipped: 0, controls: [] }));
  await simulate({ ...scenario, duration }, runOptions, (sim) => {
    if (driven) replayDriving(sim, driven);
    return () => {
      for (const tape of tapes) recordTick(sim, tape, ticks);
    };
  });
  return tapes;
}

/** The shots of one tank's gunner, in the order in which they were fired, while taped tanks drive as they did before. */
export async function tryGunner(
  scenario: Scenario,
  tank: number,
  tapes: Tape[],
  runOptions: RunOptions,
): Promise<ShotReport[]> {
  const outcomes: ShotReport[] = [];
  await simulate(scenario, runOptions, (sim) => {
    for (const tape of tapes) replayDriving(sim, tape);
    return watchShots(sim, (shot) => outcomes.push(shot), [tank]);
  });
  return outcomes.sort((a, b) => a.time - b.time);
}
