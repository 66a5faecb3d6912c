import type { Battlefield } from "../gunner/battlefield.ts";
import { createContext, type GunnerContext } from "../gunner/context.ts";
import { Gun } from "../gunner/gun.ts";
import { Gunner } from "../gunner/gunner.ts";
import type { Sensors } from "../tracking/sensor.ts";
import type { GunnerSystem } from "./gunnery/gunner-system.ts";
import { PlayerGunner } from "./gunnery/player-gunner.ts";
import type { TankSettings } from "./settings.ts";
import type { Tank } from "./tank.ts";
import type { WeaponName } from "./weapons/registry.ts";
import { type ArmedGunnerSettings, playerSettingsFor, WEAPONS } from "./weapons/registry.ts";

export function weaponsOf({ gunner, player }: TankSettings): WeaponName[] {
  return player?.weapons ?? (gunner ? [gunner.weapon] : []);
}

/** Gives a tank the gunner, or the player's gun, that its settings ask for. */
export function armTank(
  tank: Tank,
  field: Battlefield,
  sensors: Sensors,
  gunnerSystem: GunnerSystem,
  seed: number,
): void {
  const { gunner, player } = tank.settings;
  const loadout = gunner ? [gunner] : (player?.weapons.map(playerSettingsFor) ?? []);
  if (loadout.length === 0) return;
  const gun = new Gun(tank.index, loadout[0].turnRate, gunnerSystem.turrets);
  const contextFor = (settings: ArmedGunnerSettings): GunnerContext =>
    createContext(gun, settings, field, sensors, seed);
  tank.gun = gun;
  if (gunner) {
    tank.gunner = new Gunner(contextFor(gunner));
    gunnerSystem.add(tank.gunner);
  } else {
    tank.manual = new PlayerGunner(
      loadout.map((settings) => ({
        context: contextFor(settings),
        homing: WEAPONS[settings.weapon].guide !== undefined,
      })),
    );
  }
}
