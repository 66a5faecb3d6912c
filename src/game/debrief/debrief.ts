import type { ReplayFrames } from "../../replay/replay-frames.ts";
import { explainDefeat } from "./defeat.ts";
import { type Dodges, dodgesOf } from "./dodges.ts";
import type { Flaw } from "./fight.ts";
import { flawOf } from "./flaws.ts";
import type { Explanation, Naming } from "./knockout.ts";
import { type Lead, leadOf } from "./lead.ts";
import {
  costliestHabit,
  type Habit,
  LEAST_SHOTS,
  type Predictors,
  predictorsOf,
  STEP,
  tryAll,
} from "./predictability.ts";
import { ownStints, playerStints } from "./stints.ts";
import { isDodgeable, threatsTo } from "./threats.ts";
import type { Trace } from "./trace.ts";

export type Debrief = {
  /** The player's own driving, and the last of it. Only with several players is there more than one stretch. */
  drives: Trace[];
  drive: Trace;
  defeat?: Explanation;
  /** Its advice comes before the defeat's, which knows only how the attempt ended. */
  flaw?: Flaw;
  predictors?: Predictors;
  dodges?: Dodges;
  habit?: Habit;
  lead?: Lead;
};

/** What a replay of a mission says of its player. */
export function debriefOf(frames: ReplayFrames, name: Naming): Debrief {
  const stints = playerStints(frames, STEP);
  const drives = ownStints(stints);
  const threats = threatsTo(frames, frames.scene.player, drives);
  const dodgeable = threats.filter(isDodgeable);
  const trials = tryAll(drives, dodgeable, frames.past);
  const lead = leadOf(frames);
  return {
    drives,
    drive: drives[drives.length - 1],
    defeat: explainDefeat(frames, stints[stints.length - 1], lead, name),
    flaw: flawOf(frames, threats),
    predictors: predictorsOf(trials),
    dodges: dodgeable.length >= LEAST_SHOTS ? dodgesOf(frames, dodgeable) : undefined,
    habit: costliestHabit(threats, trials),
    lead,
  };
}
