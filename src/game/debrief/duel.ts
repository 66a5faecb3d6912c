import type { ReplayFrames } from "../../replay/replay-frames.ts";
import { heaviestKind } from "./habits.ts";
import { type Likeness, likenessOf } from "./likeness.ts";
import { costliestHabit, type Habit, type Predictors, predictorsOf, STEP, tryAll } from "./predictability.ts";
import { ownStints, stintsOf } from "./stints.ts";
import { type IncomingShot, isDodgeable, threatsTo } from "./threats.ts";
import { driveAt, type Trace } from "./trace.ts";

/** The rival who made most of a habit: how many `shots` they fired at it, and how many of those were `hits`. */
type Exploit = { by: number; shots: number; hits: number };

/** What a duel says of one seat. With `isBot` it is of the bot that played it; otherwise a bot's spells are left out. */
export type SeatDebrief = {
  tank: number;
  isBot: boolean;
  drives: Trace[];
  predictors?: Predictors;
  aim: Likeness;
  habit?: Habit;
  exploit?: Exploit;
};

function exploitOf({ kind }: Habit, threats: IncomingShot[]): Exploit | undefined {
  const rival = heaviestKind(
    threats.filter(({ conduct }) => conduct === kind),
    ({ flight }) => flight.launch.shooter,
    ({ damage }) => damage,
  );
  return (
    rival && { by: rival.kind, shots: rival.items.length, hits: rival.items.filter(({ damage }) => damage > 0).length }
  );
}

/** By seat, and the same from whichever seat the duel was recorded. */
export function duelDebriefOf(frames: ReplayFrames): SeatDebrief[] {
  const seats = frames.scene.players.map((tank) => {
    const stints = stintsOf(frames, tank, STEP);
    const drives = ownStints(stints);
    const [own, lent] = [drives, stints.filter((stint) => !drives.includes(stint))].map((some) => {
      const threats = threatsTo(frames, tank, some);
      return {
        threats,
        trials: some === drives || threats.length > 0 ? tryAll(some, threats.filter(isDodgeable)) : [],
      };
    });
    // Shots at a stand-in say nothing of this player's driving, but still show how the others aim.
    return { tank, drives, ...own, allTrials: [...own.trials, ...lent.trials] };
  });
  const allTrials = seats.flatMap((seat) => seat.allTrials);
  return seats.map(({ tank, drives, threats, trials }) => {
    const habit = costliestHabit(threats, trials);
    const fired = allTrials.filter(({ real, time }) => real?.flight.launch.shooter === tank && driveAt(drives, time));
    return {
      tank,
      isBot: drives[0].isBot,
      drives,
      predictors: predictorsOf(trials),
      aim: likenessOf(fired),
      habit,
      exploit: habit && exploitOf(habit, threats),
    };
  });
}
