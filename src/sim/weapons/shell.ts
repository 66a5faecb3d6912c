import type { Weapon } from "./weapon.ts";

/** The plain shell that experiments use: nothing but a direct hit counts. */
export const shell: Weapon = {
  look: "shell",
  gunner: {},
  player: {},
  knock: 2,
};
