import { controlsIn, type Direction, moveFocus } from "../../ui/focus.ts";
import { Button } from "./buttons.ts";

const DIRECTIONS: Record<number, Direction> = {
  [Button.up]: "up",
  [Button.down]: "down",
  [Button.left]: "left",
  [Button.right]: "right",
};

/** Left and right work a slider or a list. Gives false for any other control. */
function adjust(control: HTMLElement, step: number): boolean {
  if (control instanceof HTMLSelectElement)
    control.selectedIndex = (control.selectedIndex + step + control.length) % control.length;
  else if (control instanceof HTMLInputElement && control.type === "range") control.stepUp(step);
  else return false;
  for (const name of ["input", "change"]) control.dispatchEvent(new Event(name, { bubbles: true }));
  return true;
}

export function isDirection(button: number): boolean {
  return button in DIRECTIONS;
}

export function worksMenus(button: number): boolean {
  return button === Button.south || button === Button.east || isDirection(button);
}

export function keyWorksMenus(code: string): boolean {
  return /^(Enter|NumpadEnter|Space|Tab|Arrow.*)$/.test(code);
}

/** What a button does on any screen that has no use of its own for it. */
export function workMenus(button: number): void {
  const dialog = document.querySelector<HTMLDialogElement>("dialog[open]");
  const scope = dialog ?? document.body;
  const focused = controlsIn(scope).find((control) => control === document.activeElement);
  const direction = DIRECTIONS[button];
  if (button === Button.east) {
    const escapeKey = { key: "Escape", code: "Escape", bubbles: true, cancelable: true };
    if (dialog) dialog.close();
    else (focused ?? scope).dispatchEvent(new KeyboardEvent("keydown", escapeKey));
  } else if (button === Button.south && focused) {
    focused.click();
  } else if (button === Button.south || direction) {
    const step = { left: -1, right: 1, up: 0, down: 0 }[direction];
    if (!(focused && step && adjust(focused, step))) moveFocus(scope, direction ?? "down");
  }
}

/** Pixels a second at full tilt. */
const SCROLL_SPEED = 700;

/** Text that has no control in it cannot be reached by focus, so the right stick scrolls whatever overflows. */
export function scrollPanels(tilt: number, seconds: number): void {
  for (const panel of document.querySelectorAll(".panel:not(.hud *)")) panel.scrollBy(0, SCROLL_SPEED * tilt * seconds);
}
