import { Button } from "../../app/input/buttons.ts";
import { waitForFrames } from "./visit.ts";

/** For `visit`'s `prepare`. The page's `gamepad` is what the browser reports, and `rumbles` what it was asked to do. */
export const withGamepad = (page, id = "Xbox Wireless Controller (STANDARD GAMEPAD Vendor: 045e Product: 0b13)") =>
  page.addInitScript((id) => {
    window.rumbles = [];
    window.gamepad = {
      id,
      index: 1,
      connected: true,
      mapping: "standard",
      axes: [0, 0, 0, 0],
      buttons: Array.from({ length: 17 }, () => ({ pressed: false, value: 0 })),
      vibrationActuator: { playEffect: async (_, effect) => rumbles.push(effect) },
    };
    navigator.getGamepads = () => [null, gamepad.connected ? gamepad : null, null, null];
  }, id);

export async function hold(page, name, value = 1) {
  const change = ([button, value]) => Object.assign(gamepad.buttons[button], { pressed: value > 0, value });
  await page.evaluate(change, [Button[name], value]);
  await waitForFrames(page, 2);
}

/** Presses and lets go of each button in turn. */
export const tap = (page, ...names) =>
  page.evaluate(
    async (buttons) => {
      for (const button of buttons) {
        for (const value of [1, 0]) {
          Object.assign(gamepad.buttons[button], { pressed: value > 0, value });
          await new Promise(requestAnimationFrame);
        }
      }
      await new Promise(requestAnimationFrame);
    },
    names.map((name) => Button[name]),
  );

export async function tilt(page, side, x, y) {
  await page.evaluate(([axis, x, y]) => gamepad.axes.splice(axis, 2, x, y), [side === "left" ? 0 : 2, x, y]);
  await waitForFrames(page, 2);
}

/** Walks the d-pad to a control, as a player would: up or down to its row, and then across. */
export async function moveTo(page, control) {
  await control.waitFor();
  for (let step = 0; step < 30; step++) {
    const direction = await control.evaluate((goal) => {
      if (goal === document.activeElement) return null;
      const [from, to] = [document.activeElement, goal].map((element) => element.getBoundingClientRect());
      if (to.top >= from.bottom) return "down";
      if (to.bottom <= from.top) return "up";
      return to.left > from.left ? "right" : "left";
    });
    if (!direction) return;
    await tap(page, direction);
  }
  throw new Error(`The d-pad did not reach ${control}`);
}

export async function choose(page, role, name) {
  await moveTo(page, page.getByRole(role, { name }).first());
  await tap(page, "south");
}
