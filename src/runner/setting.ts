import { type Change, type SettingPath, valueAt } from "../scenario/change.ts";
import type { Scenario } from "../scenario/schema.ts";
import { differences } from "../scenario/write.ts";
import { type ArmedGunnerSettings, armedGunnerSettings, WEAPONS, type WeaponName } from "../sim/weapons/registry.ts";

/** What the new weapon sets is the new weapon's. What the user chose beyond that is kept. */
function rearmed(gunner: ArmedGunnerSettings, weapon: unknown): unknown {
  const chosen = differences(gunner, armedGunnerSettings.parse({ weapon: gunner.weapon }));
  return { ...chosen, ...WEAPONS[weapon as WeaponName]?.gunner, weapon };
}

/** The change that gives one setting a value. A weapon brings its own defaults, and so does a kind of driver. */
export function setting(scenario: Scenario, path: SettingPath, value: unknown): Change {
  const parent = path.slice(0, -1);
  const owner = valueAt(scenario, parent);
  const name = path.slice(-2).join(".");
  if (owner && name === "gunner.weapon") return [parent, rearmed(owner as ArmedGunnerSettings, value)];
  if (owner && name === "driver.kind" && value !== valueAt(owner, ["kind"])) return [parent, { kind: value }];
  return [path, value];
}
