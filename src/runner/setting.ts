import { solverNames } from "../ballistics/solvers/registry.ts";
import { type Change, type SettingPath, valueAt } from "../scenario/change.ts";
import type { Scenario } from "../scenario/schema.ts";
import { differences } from "../scenario/write.ts";
import { fittedTo, withSolver } from "../sim/gunnery/aiming.ts";
import { type Place, placeAt, spotOf } from "../sim/place.ts";
import { FLYING_GUNNER, type TankSettings } from "../sim/settings.ts";
import { type ArmedGunnerSettings, armedGunnerSettings, WEAPONS, type WeaponName } from "../sim/weapons/registry.ts";

/** What the new weapon sets is the new weapon's. What the user chose beyond that is kept, if its solver takes it. */
function rearmed(gunner: ArmedGunnerSettings, weapon: unknown): unknown {
  const brought = WEAPONS[weapon as WeaponName]?.gunner ?? {};
  const fitted = brought.solver ? fittedTo(gunner, brought.solver) : gunner;
  const chosen = Object.entries(differences(fitted, armedGunnerSettings.parse({ weapon: gunner.weapon })));
  return { ...Object.fromEntries(chosen.filter(([name]) => !(name in brought))), weapon };
}

/** Metres: the y that a tank gets when it takes off. */
const FIRST_HEIGHT = 25;

/** Its places gain or lose their height, and a gun with the usual limits gets those that are usual there. */
function flown(tank: TankSettings, flying: boolean): unknown {
  const { position, driver, gunner } = tank;
  const reshaped = (place: Place): Place => placeAt(spotOf(place), flying ? [0, FIRST_HEIGHT, 0] : [0, 0]);
  const usual = (tank.flying ? FLYING_GUNNER : armedGunnerSettings.parse({ weapon: gunner?.weapon })).elevationLimits;
  const { elevationLimits, ...unlimited } = gunner ?? {};
  return {
    ...tank,
    flying,
    position: reshaped(position),
    ...(driver && "waypoints" in driver && { driver: { ...driver, waypoints: driver.waypoints.map(reshaped) } }),
    ...(gunner && String(elevationLimits) === String(usual) && { gunner: unlimited }),
  };
}

/** The change that gives one setting a value. A weapon, a solver, a kind of driver and flight each bring what goes with them. */
export function setting(scenario: Scenario, path: SettingPath, value: unknown): Change {
  const parent = path.slice(0, -1);
  const owner = valueAt(scenario, parent);
  const name = path.slice(-2).join(".");
  if (owner && name === "gunner.weapon") return [parent, rearmed(owner as ArmedGunnerSettings, value)];
  const solver = name === "gunner.solver" && solverNames().find((each) => each === value);
  // Another solver's speed, apex or time goes. A high arc stays, to be refused by a solver that has none.
  if (owner && solver)
    return [parent, { ...withSolver(owner as ArmedGunnerSettings, solver), arc: valueAt(owner, ["arc"]) }];
  if (owner && name === "driver.kind" && value !== valueAt(owner, ["kind"])) return [parent, { kind: value }];
  if (owner && path.at(-1) === "flying" && value === !valueAt(owner, ["flying"]))
    return [parent, flown(owner as TankSettings, value)];
  return [path, value];
}
