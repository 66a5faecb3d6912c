import { positionAt } from "../../ballistics/flight/trajectory.ts";
import { anglesOf } from "../../ballistics/mount/angles.ts";
import { limitAngles, limitPassed } from "../../ballistics/mount/limits.ts";
import type { GunnerContext } from "../../gunner/context.ts";
import { type FireOrder, fire } from "../../gunner/mount/firing.ts";
import { clamp } from "../../math/scalar.ts";
import { addScaled, distance, vec3 } from "../../math/vec3.ts";
import type { Command } from "../../protocol/command.ts";
import { TICK } from "../../protocol/rules.ts";
import type { PlayerStatus } from "../../protocol/status.ts";
import { SAME_TIME } from "../../tracking/track.ts";
import { type ArmedGunnerSettings, WEAPONS } from "../weapons/registry.ts";
import { NO_SIGHT, takeSight } from "./sight.ts";
import type { Visibility } from "./visibility.ts";

/** Seconds for which a pull of the trigger waits for the turret or the reload. */
const TRIGGER_WAIT = 1 / 3;

/** One of the player's weapons. They all share one turret. */
export type PlayerWeapon = { settings: ArmedGunnerSettings; context: GunnerContext };

/** Aims the player's gun at the spot that the pointer picks, allowing for the tank's own motion and, usually, the wind. */
export class PlayerGunner {
  weapon: PlayerWeapon;
  private sight = NO_SIGHT;
  private triggerUntil = -Infinity;

  constructor(
    readonly tank: number,
    readonly weapons: PlayerWeapon[],
    private readonly visibility: Visibility | undefined,
  ) {
    this.weapon = weapons[0];
  }

  update(command: Command, mayFire: boolean): FireOrder | undefined {
    this.select(this.weapons[clamp(Math.round(command.weapon), 0, this.weapons.length - 1)]);
    const { context, settings } = this.weapon;
    const { field, mount, turret, tactics, reloadState } = context;
    const { time } = field;
    field.readMount(mount);
    if (command.fire) this.triggerUntil = time + TRIGGER_WAIT + SAME_TIME;
    const sight = command.aim ? takeSight(context, command.aim, command.ray, WEAPONS[settings.weapon]) : NO_SIGHT;
    this.sight = sight;
    if (!sight.shot) return undefined;

    const goal = anglesOf(sight.shot, { rotation: mount.rotation, inheritedVelocity: mount.velocity });
    if (limitPassed(goal, tactics)) sight.fault ??= "too-close";
    const isAimed = turret.turnTowards(limitAngles(goal, goal, tactics), TICK);
    const way = turret.direction(vec3(), mount.rotation);
    const start = addScaled(vec3(), mount.pivot, way, context.solverInput.barrelLength);
    const velocity = addScaled(vec3(), mount.velocity, way, distance(sight.shot.velocity, mount.velocity));
    sight.pointsAt = positionAt({ ...sight.shot, start, velocity }, sight.shot.time);

    const wanted = reloadState.isInBurst(time) || (time <= this.triggerUntil && isAimed && !sight.holdsFire);
    if (!(mayFire && wanted && reloadState.secondsLeft(time) === 0 && !reloadState.isEmpty)) return undefined;
    this.triggerUntil = -Infinity;
    return fire(context, sight.target, sight.shot, TICK);
  }

  restock(): void {
    for (const { context } of this.weapons) context.reloadState.restock();
  }

  get status(): PlayerStatus {
    return {
      weapon: this.weapons.indexOf(this.weapon),
      weapons: this.weapons.map(({ context: { reloadState, field } }) => ({
        loaded: reloadState.fractionLoaded(field.time),
        ammo: reloadState.ammoLeft < Infinity ? reloadState.ammoLeft : null,
      })),
      sight: this.sight,
      hidden: this.visibility?.hiddenFrom(this.tank) ?? [],
    };
  }

  private select(weapon: PlayerWeapon): void {
    if (weapon === this.weapon) return;
    this.weapon.context.reloadState.endBurst();
    this.weapon = weapon;
    this.triggerUntil = -Infinity;
  }
}
