import type { Battery } from "../gunnery/battery.ts";
import type { Battlefield } from "../gunnery/battlefield.ts";
import { type Crew, createCrew } from "../gunnery/crew.ts";
import { Gun } from "../gunnery/gun.ts";
import { Gunner } from "../gunnery/gunner.ts";
import { ManualGunner } from "../gunnery/manual.ts";
import type { Sensors } from "../gunnery/sensor.ts";
import type { TankSettings } from "./settings.ts";
import type { Tank } from "./tank.ts";
import type { WeaponName } from "./weapons/registry.ts";
import { type ArmedGunnerSettings, playerSettingsFor, WEAPONS } from "./weapons/registry.ts";

export function weaponsOf({ gunner, player }: TankSettings): WeaponName[] {
  return player?.weapons ?? (gunner ? [gunner.weapon] : []);
}

/** Gives a tank the gunner, or the player's gun, that its settings ask for. */
export function armTank(tank: Tank, field: Battlefield, sensors: Sensors, battery: Battery, seed: number): void {
  const { gunner, player } = tank.settings;
  const loadout = gunner ? [gunner] : (player?.weapons.map(playerSettingsFor) ?? []);
  if (loadout.length === 0) return;
  const gun = new Gun(tank.index, loadout[0].turnRate, battery.turrets);
  const crewFor = (settings: ArmedGunnerSettings): Crew => createCrew(gun, settings, field, sensors, seed);
  tank.gun = gun;
  if (gunner) {
    tank.gunner = new Gunner(crewFor(gunner));
    battery.add(tank.gunner);
  } else {
    tank.manual = new ManualGunner(
      loadout.map((settings) => ({ crew: crewFor(settings), homing: WEAPONS[settings.weapon].guide !== undefined })),
    );
  }
}
