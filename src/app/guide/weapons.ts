import type { WeaponLook } from "../../protocol/scene.ts";
import { playerSettingsFor, WEAPON_INFO, type WeaponName } from "../../sim/weapons/registry.ts";

/** What each weapon is for, in the player's hands. */
export const WEAPON_USES: Record<WeaponLook, string> = {
  shell: "A plain shell with no blast. Only a direct hit counts.",
  cannon: "A slow shell that hits hard. Aim well ahead of a moving tank.",
  autocannon: "A fast burst that needs almost no lead. It is weak, and its reach is short.",
  mortar: "A high lob over cover, with a wide blast that hurts friends too.",
  missile: "It steers itself. Hold the sight on an enemy until it says Locked.",
  flak: "It bursts in the air beside a drone. Aim ahead, along the drone's dotted path.",
};

export function weaponFigures(weapon: WeaponName): string {
  const { damage, burst, reload, minRange, maxRange, ammo } = playerSettingsFor(weapon);
  const { splash } = WEAPON_INFO[weapon];
  return [
    burst > 1 ? `${burst} × ${damage} damage` : `${damage} damage`,
    splash > 0 && `${splash} m blast`,
    `${reload} s reload`,
    maxRange && (minRange > 0 ? `${minRange}–${maxRange} m` : `up to ${maxRange} m`),
    ammo && `only ${ammo}`,
  ]
    .filter(Boolean)
    .join(" · ");
}
