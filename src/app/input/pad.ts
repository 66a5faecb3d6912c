import { observe } from "../observe.ts";
import { levelsOf } from "./layout.ts";
import { CENTRED, type Stick, withDeadZone } from "./stick.ts";

/** A trigger goes down at the first level and up at the second, so that it cannot chatter. */
const TRIGGER = { down: 0.35, up: 0.2 };
/** How far a stick must move to show that its pad has been picked up. Drift and a knock on the desk are less. */
const PICKED_UP = 0.5;

/** The fraction of each stick's travel that is ignored. */
export type DeadZones = { left: number; right: number };

/** What one pad's buttons were at the last poll, and where its axes were when it was last moved and first seen. */
type Reading = { held: boolean[]; axes: readonly number[]; rest: readonly number[] };

/** The gamepad that was last touched. */
export class Pad {
  left: Stick = CENTRED;
  right: Stick = CENTRED;
  /** Whether it was touched more lately than the keyboard and the mouse. */
  inUse = false;
  /** Empty while there is no pad. */
  id = "";
  /** Whether its layout is a guess, because the browser does not know it. */
  isGuessed = false;
  private device: Gamepad | undefined;
  private readings = new Map<number, Reading>();

  /** The buttons that are down. */
  get held(): number[] {
    return this.readings.get(this.device?.index ?? -1)?.held.flatMap((isDown, button) => (isDown ? button : [])) ?? [];
  }

  /** 1 while a button is down, and otherwise 0. */
  level(button: number): number {
    return Number(this.held.includes(button));
  }

  /** Reads what `gamepads` gives. Gives the buttons that have gone down, and whether the pad in use has gone. */
  poll(slots: (Gamepad | null)[], deadZones: DeadZones): { pressed: number[]; isLost: boolean } {
    const present = slots.filter((gamepad): gamepad is Gamepad => gamepad?.connected === true);
    this.device = present.find(({ index }) => index === this.device?.index);
    const isLost = this.inUse && !this.device;
    if (isLost) this.inUse = false;

    let pressed: number[] = [];
    const before = this.readings;
    this.readings = new Map();
    for (const gamepad of present) {
      const rest = before.get(gamepad.index)?.rest ?? [...gamepad.axes];
      const { axes, buttons } = levelsOf(gamepad, rest);
      const was = before.get(gamepad.index) ?? { held: [], axes };
      const held = buttons.map((value, button) => value > (was.held[button] ? TRIGGER.up : TRIGGER.down));
      const fresh = held.flatMap((isDown, button) => (isDown && !was.held[button] ? button : []));
      const hasMoved = axes.some((value, axis) => Math.abs(value - was.axes[axis]) > PICKED_UP);
      this.readings.set(gamepad.index, { held, axes: hasMoved ? axes : was.axes, rest });
      if (fresh.length === 0 && !hasMoved) continue;
      this.device = gamepad;
      this.inUse = true;
      pressed = fresh;
    }

    const { device } = this;
    this.id = device?.id ?? "";
    this.isGuessed = device !== undefined && device.mapping !== "standard";
    const sticks = device ? levelsOf(device, this.readings.get(device.index)?.rest ?? []).axes : [];
    const [leftX = 0, leftY = 0, rightX = 0, rightY = 0] = sticks;
    this.left = withDeadZone(leftX, leftY, deadZones.left);
    this.right = withDeadZone(rightX, rightY, deadZones.right);
    return { pressed, isLost };
  }

  /** Each motor's strength is 0 to 1. Not every pad has them, and Firefox drives none. */
  rumble(heavy: number, light: number, seconds: number): void {
    if (!this.inUse) return;
    const effect = { strongMagnitude: heavy, weakMagnitude: light, duration: 1000 * seconds };
    this.device?.vibrationActuator?.playEffect("dual-rumble", effect).catch(() => undefined);
  }
}

/** None where the browser withholds them: on a page that is not served securely, or under a Permissions-Policy. */
export function gamepads(): (Gamepad | null)[] {
  try {
    return navigator.getGamepads();
  } catch {
    return [];
  }
}

export const pad: Pad = observe(new Pad(), "left", "right");
