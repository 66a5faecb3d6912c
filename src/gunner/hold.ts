/** Why a gunner is not firing. */
export type HoldReason =
  | "no-target"
  | "tracking"
  | "unreachable"
  | "inside-barrel"
  | "no-convergence"
  | "too-long"
  | "too-high"
  | "too-low"
  | "outside-arc"
  | "barrel-blocked"
  | "arc-blocked"
  | "wreck-in-way"
  | "ally-in-way"
  | "ally-in-scatter"
  | "ally-behind"
  | "ally-in-blast"
  | "self-in-blast"
  | "overkill"
  | "unlikely-hit"
  | "reacting"
  | "turning"
  | "waiting"
  | "reloading"
  | "winding-up"
  | "no-ammo"
  | "cease-fire"
  | "bad-input";

/** Each reason in words for a screen. */
export const HOLD_REASONS: Readonly<Record<HoldReason, string>> = {
  "no-target": "No enemy in range",
  tracking: "Watching how the target moves",
  unreachable: "The shell cannot reach the target",
  "inside-barrel": "The target is inside the barrel's length",
  "no-convergence": "The solver found no steady answer",
  "too-long": "The flight would outlast the shell",
  "too-high": "The barrel cannot elevate that far",
  "too-low": "The barrel cannot depress that far",
  "outside-arc": "The target is outside the turret's arc",
  "barrel-blocked": "The barrel is against cover",
  "arc-blocked": "Ground or cover blocks the arc",
  "wreck-in-way": "A wreck is in the way",
  "ally-in-way": "An ally will be in the way",
  "ally-in-scatter": "A stray shell could hit an ally",
  "ally-behind": "A miss would hit an ally behind the target",
  "ally-in-blast": "The blast would reach an ally",
  "self-in-blast": "The blast would reach this gun",
  overkill: "Enough shells are already on their way",
  "unlikely-hit": "The chance of a hit is too low",
  reacting: "Reacting to a new target",
  turning: "Turning the turret",
  waiting: "Waiting where the target will come",
  reloading: "Reloading",
  "winding-up": "Winding up to fire",
  "no-ammo": "Out of ammunition",
  "cease-fire": "Under orders to hold fire",
  "bad-input": "This frame's input holds a number that is not finite",
};
