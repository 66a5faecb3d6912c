import { positionAt } from "../../ballistics/flight/trajectory.ts";
import { anglesOf } from "../../ballistics/mount/angles.ts";
import { limitAngles, limitPassed } from "../../ballistics/mount/limits.ts";
import { FireControl } from "../../gunner/fire-control.ts";
import { type FireOrder, fire } from "../../gunner/mount/firing.ts";
import { clamp } from "../../math/scalar.ts";
import { addScaled, distance, vec3 } from "../../math/vec3.ts";
import type { Command } from "../../protocol/command.ts";
import { TICK } from "../../protocol/rules.ts";
import type { PlayerStatus, Sight } from "../../protocol/status.ts";
import { SAME_TIME } from "../../tracking/track.ts";
import { type ArmedGunnerSettings, WEAPONS, type WeaponName } from "../weapons/registry.ts";
import type { SightContext } from "./aim-assist.ts";
import { NO_SIGHT, takeSight } from "./sight.ts";
import type { TankBattlefield } from "./tank-battlefield.ts";
import type { Visibility } from "./visibility.ts";

/** Seconds for which a pull of the trigger waits for the turret or the reload. */
const TRIGGER_WAIT = 1 / 3;
/** A bot takes a moment over a new target, and holds back enough for a person to have a chance. */
const BOT = { reaction: 0.6, maxHitRate: 0.4 };
/** Seconds for which a bot keeps to a weapon, and the chance that it then takes a missile. */
const BOT_PATIENCE = 1.5;
const BOT_MISSILES = 0.15;

/** One of the player's weapons. They all share one turret. */
export type PlayerWeapon = { settings: ArmedGunnerSettings; context: SightContext };

/**
 * Aims a player's gun at the spot that the pointer picks, allowing for the tank's own motion and, usually, the wind.
 * On autopilot, the library's gunner works the weapons.
 */
export class PlayerGunner {
  weapon: PlayerWeapon;
  private sight = NO_SIGHT;
  private triggerUntil = -Infinity;
  private bot: { control: FireControl; rethinkAt: number } | undefined;

  constructor(
    readonly tank: number,
    readonly weapons: PlayerWeapon[],
    private readonly visibility: Visibility | undefined,
    private readonly fields: { preview: TankBattlefield; bot: TankBattlefield },
  ) {
    this.weapon = weapons[0];
  }

  update(command: Command, mayFire: boolean): FireOrder | undefined {
    if (command.autopilot) return this.updateBot(mayFire);
    this.bot = undefined;
    this.select(this.weaponOf(command));
    const { context } = this.weapon;
    const { field, mount, turret, tactics, reloadState } = context;
    const { time } = field;
    if (command.fire) this.triggerUntil = time + TRIGGER_WAIT + SAME_TIME;
    const sight = this.sightFor(command, field);
    this.sight = sight;
    if (!sight.shot) return undefined;

    const goal = anglesOf(sight.shot, { rotation: mount.rotation, inheritedVelocity: mount.velocity });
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

  /** What the sight would show for a command that has yet to come round. It changes nothing. */
  preview(command: Command): Sight {
    return { ...this.sightFor(command, this.fields.preview), pointsAt: this.sight.pointsAt };
  }

  refit(): void {
    this.restock();
    this.bot = undefined;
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

  private weaponOf({ weapon }: Command): PlayerWeapon {
    return this.weapons[clamp(Math.round(weapon), 0, this.weapons.length - 1)];
  }

  private sightFor(command: Command, field: TankBattlefield): Sight {
    const { context, settings } = this.weaponOf(command);
    const { mount, tactics } = context;
    field.readMount(mount);
    if (!command.aim) return NO_SIGHT;
    const sight = takeSight({ ...context, field }, command.aim, command.ray, WEAPONS[settings.weapon]);
    const goal = sight.shot && anglesOf(sight.shot, { rotation: mount.rotation, inheritedVelocity: mount.velocity });
    if (goal && limitPassed(goal, tactics)) sight.fault ??= "too-close";
    return sight;
  }

  private updateBot(mayFire: boolean): FireOrder | undefined {
    const { bot: field } = this.fields;
    if (!this.bot || field.time >= this.bot.rethinkAt) {
      const [held, wanted] = [this.weapon, this.botWeapon(this.bot?.control)];
      this.select(wanted);
      const { context } = wanted;
      const kept = wanted === held ? this.bot?.control : undefined;
      const control = kept ?? new FireControl({ ...context, field, tactics: { ...context.tactics, ...BOT } });
      this.bot = { control, rethinkAt: field.time + BOT_PATIENCE };
    }
    this.sight = NO_SIGHT;
    return this.bot.control.update(TICK, mayFire);
  }

  /** Flak for a flyer, the mortar when the first weapon is blocked, and now and then a missile. */
  private botWeapon(control: FireControl | undefined): PlayerWeapon {
    const [first] = this.weapons;
    const ready = (name: WeaponName): PlayerWeapon =>
      this.weapons.find(({ settings, context }) => settings.weapon === name && !context.reloadState.isEmpty) ?? first;
    if (!control?.engagement) return first;
    const { target, fault } = control.engagement;
    if (!this.fields.bot.isGrounded(target)) return ready("flak");
    if (this.weapon !== first) return first;
    if (fault) return ready("mortar");
    return first.context.random.between() < BOT_MISSILES ? ready("missile") : first;
  }

  private select(weapon: PlayerWeapon): void {
    if (weapon === this.weapon) return;
    this.weapon.context.reloadState.endBurst();
    this.weapon = weapon;
    this.triggerUntil = -Infinity;
  }
}
