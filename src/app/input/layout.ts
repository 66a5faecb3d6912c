import { Button } from "./buttons.ts";

/** A pad's controls in the Gamepad API's standard layout: the four axes of its sticks, and each button from 0 to 1. */
export type PadLevels = { axes: number[]; buttons: number[] };

/** Linux gives most pads eight axes: the left stick, a trigger, the right stick, a trigger and the d-pad. */
const LINUX = { axes: 8, triggers: [2, 5] };
/** With triggers for axes, a pad with no more buttons than this has none for them, so its later ones come sooner. */
const FEW_BUTTONS = 11;
/** Where such a pad has each button, from the first trigger on. */
const LATER_BUTTONS = [-1, -1, 6, 7, 9, 10];

/** The axes that are not sticks, by how the pad lay when it was first seen. A trigger rests at −1, and a hat beyond 1. */
function sortAxes(rest: readonly number[]): { sticks: number[]; triggers: number[] } {
  const others = [...rest.keys()].slice(2);
  const triggers = rest.length === LINUX.axes ? LINUX.triggers : others.filter((axis) => rest[axis] < -0.9);
  return { sticks: [0, 1, ...others.filter((axis) => !triggers.includes(axis) && rest[axis] <= 1)], triggers };
}

/** The layout of a pad that the browser does not know is guessed from its axes at `rest`. */
export function levelsOf({ mapping, axes, buttons }: Gamepad, rest: readonly number[]): PadLevels {
  const values = buttons.map(({ value }) => value);
  if (mapping === "standard") return { axes: axes.slice(0, 4), buttons: values };
  const { sticks, triggers } = sortAxes(rest);
  if (triggers.length > 0 && values.length <= FEW_BUTTONS)
    values.splice(Button.leftTrigger, Infinity, ...LATER_BUTTONS.map((button) => values[button] ?? 0));
  const levels = Array.from({ length: Math.max(values.length, Button.right + 1) }, (_, button) => values[button] ?? 0);
  // A trigger that has never moved may read exactly 0.
  for (const [side, axis] of triggers.slice(0, 2).entries())
    if (axes[axis] !== 0) levels[Button.leftTrigger + side] = (axes[axis] + 1) / 2;
  if (axes.length === LINUX.axes) levels.splice(Button.up, 4, ...[-axes[7], axes[7], -axes[6], axes[6]]);
  return { axes: sticks.slice(0, 4).map((axis) => axes[axis]), buttons: levels };
}
