import * as z from "zod";
import type { WeaponInfo } from "../../protocol/scene.ts";
import { AIMING_DEFAULTS, gunnerSettings } from "../gunnery/settings.ts";
import { autocannon } from "./autocannon.ts";
import { cannon } from "./cannon.ts";
import { flak } from "./flak.ts";
import { missile } from "./missile.ts";
import { mortar } from "./mortar.ts";
import { shell } from "./shell.ts";

/** A weapon listed here can be named in a scenario, for a gunner or the player. */
export const WEAPONS = { shell, cannon, mortar, autocannon, missile, flak };

export type WeaponName = keyof typeof WEAPONS;
export const WEAPON_NAMES = Object.keys(WEAPONS) as WeaponName[];

export const WEAPON_INFO = Object.fromEntries(
  Object.entries(WEAPONS).map(([name, { look, splash, guide }]) => [
    name,
    { name, look, splash: splash?.radius ?? 0, homes: Boolean(guide) },
  ]),
) as Record<WeaponName, WeaponInfo>;

const weaponName = z.enum(WEAPON_NAMES);

/** A gunner's settings, over its weapon's. Those that bear on its solver are left to `aimingOf`. */
export const armedGunnerSettings = z.preprocess(
  (given) => {
    const weapon = weaponName.safeParse((given as { weapon?: unknown } | null)?.weapon);
    if (!weapon.success) return given;
    const brought = Object.entries(WEAPONS[weapon.data].gunner).filter(([name]) => !(name in AIMING_DEFAULTS));
    return { ...Object.fromEntries(brought), ...(given as object) };
  },
  gunnerSettings.safeExtend({
    weapon: weaponName.describe("It brings its own defaults for the other settings").default("shell"),
  }),
);

export type ArmedGunnerSettings = z.output<typeof armedGunnerSettings>;

export function playerSettingsFor(weapon: WeaponName): ArmedGunnerSettings {
  return armedGunnerSettings.parse({ weapon, turnRate: 220, checks: { scatter: false }, ...WEAPONS[weapon].player });
}
