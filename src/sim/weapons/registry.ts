import * as z from "zod";
import { gunnerSettings } from "../../gunnery/settings.ts";
import { WEAPON_NAMES, type WeaponName } from "../../protocol/scene.ts";
import { missile } from "./missile.ts";
import type { Weapon } from "./weapon.ts";

export const WEAPONS: Record<WeaponName, Weapon> = {
  /** The plain shell that experiments use: nothing but a direct hit counts. */
  shell: { gunner: {}, player: {}, knock: 2 },
  /** Slow enough to fly 2–3 s at 75–105 m, which is what gives a target time to spoil the aim. */
  cannon: {
    gunner: { solver: "drag", speed: 39, reload: 3.5, damage: 18, maxRange: 135 },
    player: { speed: 44, reload: 1.7, damage: 34, maxRange: 150 },
    knock: 4,
    splash: { radius: 3, share: 0.4 },
  },
  /** A heavier fall gives it a lob that clears ridges and still lands within 4 s. */
  mortar: {
    gunner: { solver: "timed", time: 3.7, gravityFactor: 2.6, reload: 6, damage: 26, minRange: 25, maxRange: 160 },
    player: { time: 3.2, gravityFactor: 3.4, reload: 3.6, damage: 50 },
    knock: 5,
    splash: { radius: 8, share: 0.9 },
    crater: { radius: 6.5, depth: 1.1 },
    ignoresAir: true,
  },
  autocannon: {
    gunner: { solver: "drag", speed: 320, reload: 3.2, burst: 6, damage: 1.5, dispersion: 0.8, maxRange: 75 },
    player: { reload: 1.6, burst: 8, damage: 3.5, dispersion: 0.45, maxRange: 85 },
    knock: 0.3,
  },
  missile,
};

const weaponName = z.enum(WEAPON_NAMES);

/** A gunner's settings, over its weapon's. */
export const armedGunnerSettings = z.preprocess(
  (given) => {
    const weapon = weaponName.safeParse((given as { weapon?: unknown } | null)?.weapon);
    return weapon.success ? { ...WEAPONS[weapon.data].gunner, ...(given as object) } : given;
  },
  gunnerSettings.safeExtend({ weapon: weaponName.default("shell") }),
);

export type ArmedGunnerSettings = z.output<typeof armedGunnerSettings>;

export function playerSettingsFor(weapon: WeaponName): ArmedGunnerSettings {
  return armedGunnerSettings.parse({ weapon, turnRate: 220, ...WEAPONS[weapon].player });
}
