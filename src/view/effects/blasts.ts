import type { WeaponLook } from "../../protocol/scene.ts";

/** How large each weapon looks, where a cannon is 1: at the muzzle, in flight and on impact. */
export const BLASTS: Record<WeaponLook, { muzzle: number; shell: number; burst: number; smokes?: boolean }> = {
  shell: { muzzle: 1, shell: 1, burst: 1 },
  cannon: { muzzle: 1, shell: 1, burst: 1.15 },
  mortar: { muzzle: 1.2, shell: 1.4, burst: 2.2 },
  autocannon: { muzzle: 0.4, shell: 0.45, burst: 0.35 },
  missile: { muzzle: 0.6, shell: 1.3, burst: 1.5, smokes: true },
  flak: { muzzle: 0.7, shell: 0.7, burst: 1 },
};
