import type { Bounds } from "../../gunner/battlefield.ts";
import { createContext, createGun, type Gun, type GunnerContext } from "../../gunner/context.ts";
import { FireControl } from "../../gunner/fire-control.ts";
import { IncomingDamage } from "../../gunner/incoming-damage.ts";
import type { Turret } from "../../gunner/turret.ts";
import { vec3 } from "../../math/vec3.ts";
import type { Command } from "../../protocol/command.ts";
import { TICK } from "../../protocol/rules.ts";
import type { ModelFactory } from "../../tracking/predictors/model.ts";
import { adaptModule } from "../../tracking/predictors/module-adapter.ts";
import type { PredictorFactory } from "../../tracking/predictors/predictor.ts";
import { CUSTOM, PREDICTORS } from "../../tracking/predictors/registry.ts";
import { createRandom } from "../random.ts";
import { loadTurret, startTurn } from "../state/turrets.ts";
import { isAlive } from "../state/units.ts";
import { type ArmedGunnerSettings, playerSettingsFor, WEAPONS } from "../weapons/registry.ts";
import type { Arena, Scenery } from "./arena.ts";
import { ballisticsOf, inWholeTicks, type TankOrder, tacticsOf, tankOrder } from "./loadout.ts";
import { PlayerGunner } from "./player-gunner.ts";
import { SensorSystem } from "./sensor-system.ts";
import { planSleep } from "./sleep.ts";
import { TankBattlefield } from "./tank-battlefield.ts";

/** A tank's AI gunner. */
export type TankGunner = {
  readonly tank: number;
  readonly settings: ArmedGunnerSettings;
  readonly control: FireControl<number>;
  readonly field: TankBattlefield;
  /** The last tick on which it was awake, and its latest shot. */
  awakeTick: number;
  order: TankOrder | undefined;
};

const NEVER = 0x7fffffff;

function noCustomPredictor(): never {
  throw new Error('A gunner asks for the "custom" predictor, but none was supplied.');
}

/** All the guns of a battle: what their gunners see, whose turn it is, and where the turrets point. */
export class Gunnery {
  /** By tank. */
  readonly gunners: (TankGunner | undefined)[];
  readonly player: PlayerGunner | undefined;
  private readonly sensors: SensorSystem;
  /** By tank: the tick on which its gunner next has work. */
  private readonly wakeTicks: Int32Array;
  private readonly custom: ModelFactory;
  private readonly bounds: Bounds;
  private readonly guns = new Map<string, Gun>();
  private readonly incomingByTeam: IncomingDamage<number>[] = [];

  constructor(
    private readonly arena: Arena,
    private readonly scenery: Scenery,
    custom?: PredictorFactory,
  ) {
    const tanks = arena.units.settings;
    const edge = scenery.size / 2 - arena.units.shapes.reduce((least, { radius }) => Math.min(least, radius), Infinity);
    this.bounds = { min: vec3(-edge, -Infinity, -edge), max: vec3(edge, Infinity, edge) };
    this.custom = custom ? adaptModule(custom) : noCustomPredictor;
    this.sensors = new SensorSystem(arena);
    this.wakeTicks = Int32Array.from(tanks, ({ gunner }) => (gunner ? 0 : NEVER));
    this.gunners = tanks.map(({ gunner }, tank) => {
      if (!gunner) return undefined;
      const field = this.fieldFor(tank, gunner);
      const control = new FireControl(this.contextFor(field, gunner));
      startTurn(this.arena.turrets, tank, 0, control.context.turret);
      return { tank, settings: gunner, control, field, awakeTick: 0, order: undefined };
    });
    this.player = this.armPlayer(tanks.findIndex(({ player, gunner }) => player && !gunner));
  }

  /** One tick's work. The shots that are fired in it are added to `orders`. */
  update(mayFire: boolean, command: Command, orders: TankOrder[]): void {
    const { arena, wakeTicks, player } = this;
    const { tick, units, turrets } = arena;
    this.sensors.observe();
    if (player && isAlive(units, player.tank)) {
      const order = player.update(command, mayFire);
      if (order) orders.push(tankOrder(order, player.tank, player.weapon.settings, arena));
      startTurn(turrets, player.tank, tick, player.weapon.context.turret);
    }
    const awake: number[] = [];
    for (let tank = 0; tank < wakeTicks.length; tank++)
      if (tick >= wakeTicks[tank] && isAlive(units, tank)) awake.push(units.ranks[tank]);
    // Each knows of the shots fired before its turn, so the order must not be that of the file.
    for (const rank of Int32Array.from(awake).sort()) {
      const order = this.wake(this.gunners[units.order[rank]] as TankGunner, mayFire);
      if (order) orders.push(order);
    }
  }

  /** Stops a wreck's turret where it is. */
  halt(tank: number): void {
    const turret = this.gunners[tank]?.control.context.turret;
    if (!turret) return;
    loadTurret(this.arena.turrets, tank, this.arena.tick - 1, turret);
    startTurn(this.arena.turrets, tank, this.arena.tick, turret);
  }

  private wake(gunner: TankGunner, mayFire: boolean): TankOrder | undefined {
    const { arena } = this;
    const { tick, turrets } = arena;
    const { tank, control } = gunner;
    const { turret } = control.context;
    loadTurret(turrets, tank, tick - 1, turret);
    const fired = control.update(TICK, mayFire);
    const order = fired && tankOrder(fired, tank, gunner.settings, arena);
    gunner.awakeTick = tick;
    gunner.order = order ?? gunner.order;
    // With a firing delay, the barrel stays as it was aimed until the shell has left.
    const sleep = order && order.dueTick > tick ? { ticks: order.dueTick - tick + 1 } : planSleep(control);
    startTurn(turrets, tank, tick, turret, sleep.goal, sleep.isPaced ? sleep.ticks : 1);
    this.wakeTicks[tank] = tick + sleep.ticks;
    return order;
  }

  private armPlayer(tank: number): PlayerGunner | undefined {
    let turret: Turret | undefined;
    const weapons = this.arena.units.settings[tank]?.player?.weapons.map((name) => {
      const settings = playerSettingsFor(name);
      const context = this.contextFor(this.fieldFor(tank, settings), settings, turret);
      turret = context.turret;
      return { settings, context };
    });
    return weapons && new PlayerGunner(tank, weapons);
  }

  private fieldFor(tank: number, settings: ArmedGunnerSettings): TankBattlefield {
    const { arena, sensors, incomingByTeam } = this;
    const team = arena.units.teams[tank];
    incomingByTeam[team] ??= new IncomingDamage();
    return new TankBattlefield(arena, this.scenery, tank, {
      bounds: this.bounds,
      incoming: incomingByTeam[team],
      enemies: sensors.withQuality(settings.sensorNoise, settings.sensorDelay),
      sensors,
      createModel: settings.predictor === CUSTOM ? this.custom : PREDICTORS[settings.predictor],
      bugs: settings.bugs,
      breachRadius: settings.breach ? (WEAPONS[settings.weapon].splash?.radius ?? 0) : undefined,
    });
  }

  private contextFor(field: TankBattlefield, settings: ArmedGunnerSettings, turret?: Turret): GunnerContext<number> {
    const random = createRandom(this.arena.settings.seed, "gunner", this.arena.units.streams[field.tank]);
    return createContext(field, this.gunFor(field.tank, settings), inWholeTicks(settings.readyAfter), random, turret);
  }

  /** A crowd shares its few kinds of gun, which then stay in the processor's cache. The player's can be upgraded, and are its own. */
  private gunFor(tank: number, settings: ArmedGunnerSettings): Gun {
    const kind = [tacticsOf(settings), ballisticsOf(settings, this.arena.air, this.arena.units.shapes[tank])] as const;
    if (this.arena.units.settings[tank].player) return createGun(...kind);
    const key = JSON.stringify(kind);
    const gun = this.guns.get(key) ?? createGun(...kind);
    this.guns.set(key, gun);
    return gun;
  }
}
