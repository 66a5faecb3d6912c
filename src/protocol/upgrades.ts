/** What a player may be offered between waves. Each can be taken many times. */
export const UPGRADES = {
  armour: { name: "Armour", effect: "25% more health" },
  loader: { name: "Loader", effect: "Every weapon reloads 15% sooner" },
  charges: { name: "Charges", effect: "20% more damage" },
  propellant: { name: "Propellant", effect: "Shells fly 15% faster, so they need less lead" },
  engine: { name: "Engine", effect: "15% more speed" },
  repair: { name: "Repairs", effect: "Back to full health" },
} as const;

export type Upgrade = keyof typeof UPGRADES;
export const UPGRADE_NAMES = Object.keys(UPGRADES) as Upgrade[];
