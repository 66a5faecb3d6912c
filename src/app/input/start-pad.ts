import type { SaveStore } from "../storage/format.ts";
import { AutoRepeat } from "./auto-repeat.ts";
import { Button } from "./buttons.ts";
import { gamepads, pad } from "./pad.ts";
import { isDirection, scrollPanels, workMenus } from "./pad-menus.ts";
import { tiltOf } from "./stick.ts";

declare global {
  interface WindowEventMap {
    /** Unless it is prevented, it goes on to work the menus, as a key does. */
    padpress: CustomEvent<{ button: number }>;
    padrelease: CustomEvent<{ button: number }>;
    /** The pad that was in use has been unplugged. */
    padlost: Event;
    /** The d-pad or the left stick asks for a step, as the d-pad's `button`. Unless it is prevented, focus moves. */
    padstep: CustomEvent<{ button: number }>;
  }
}

/** The tilt at which the left stick stands for the d-pad. */
const STEP_TILT = 0.55;

function heldDirection(): number | undefined {
  const { x, y } = pad.left;
  if (tiltOf(pad.left) < STEP_TILT) return pad.held.find(isDirection);
  if (Math.abs(x) > Math.abs(y)) return x > 0 ? Button.right : Button.left;
  return y > 0 ? Button.down : Button.up;
}

/** Gives false if a screen has claimed it. */
function announce(name: "padpress" | "padrelease" | "padstep", button: number): boolean {
  return dispatchEvent(new CustomEvent(name, { detail: { button }, cancelable: true }));
}

/** Reads the gamepad in every frame from now on, and lets it work whatever screen is up. */
export function startPad(store: SaveStore): void {
  const steps = new AutoRepeat<number>();
  const putDown = (event: Event): void => {
    // A browser also sends a move when the page changes under a pointer that lies still.
    const isStill =
      event instanceof PointerEvent && event.type === "pointermove" && !event.movementX && !event.movementY;
    if (event.isTrusted && !isStill) pad.inUse = false;
  };
  for (const name of ["keydown", "pointerdown", "pointermove"]) addEventListener(name, putDown, true);

  let last = 0;
  requestAnimationFrame(function onFrame(now) {
    requestAnimationFrame(onFrame);
    const wereHeld = pad.held;
    const { pressed, isLost } = pad.poll(gamepads(), store.save.settings.pad.deadZones);
    document.documentElement.classList.toggle("uses-pad", pad.inUse);
    for (const button of wereHeld) if (!pad.level(button)) announce("padrelease", button);
    if (isLost) dispatchEvent(new Event("padlost"));

    if (pad.right.y !== 0) scrollPanels(pad.right.y, (now - last) / 1000);
    last = now;
    const direction = heldDirection();
    const isDue = steps.isDue(direction, now / 1000);
    const claimed = pressed.filter((button) => !announce("padpress", button));
    for (const button of pressed) if (!claimed.includes(button) && !isDirection(button)) workMenus(button);
    if (!isDue || direction === undefined) return;
    if (!claimed.includes(direction) && announce("padstep", direction)) workMenus(direction);
    else steps.stop();
  });
}
