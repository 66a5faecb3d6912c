import type { Barrel } from "../../gunner/mount/barrel.ts";
import type { Bounds } from "../../gunner/battlefield.ts";
import { createContext, createGun, type Gun, type GunnerContext } from "../../gunner/context.ts";
import { FireControl } from "../../gunner/fire-control.ts";
import { IncomingDamage } from "../../gunner/squad/incoming-damage.ts";
import { createRandom } from "../../math/random.ts";
import { vec3 } from "../../math/vec3.ts";
import type { Command } from "../../protocol/command.ts";
import { TICK } from "../../protocol/rules.ts";
import type { ModelFactory } from "../../tracking/predictors/model.ts";
import { adaptModule } from "../../tracking/predictors/module-adapter.ts";
import type { PredictorFactory } from "../../tracking/predictors/predictor.ts";
import { CUSTOM, PREDICTORS } from "../../tracking/predictors/registry.ts";
import { loadTurret, startTurn } from "../../gunner/mount/turrets.ts";
import { isAlive } from "../state/units.ts";
import { type ArmedGunnerSettings, playerSettingsFor, WEAPONS } from "../weapons/registry.ts";
import { ballisticsOf, inWholeTicks, type TankOrder, tacticsOf, tankOrder } from "./loadout.ts";
import { PlayerGunner } from "./player-gunner.ts";
import { PointDefence } from "./point-defence.ts";
import { SensorSystem } from "./sensor-system.ts";
import { ShellBattlefield } from "./shell-battlefield.ts";
import { ShellRadar } from "./shell-radar.ts";
import { planSleep, type Sleep } from "../../gunner/squad/sleep.ts";
import type { GunneryState, Scenery } from "./state.ts";
import { type Equipment, TankBattlefield } from "./tank-battlefield.ts";
import { Visibility } from "./visibility.ts";

/** A tank's AI gunner. */
export type TankGunner = {
  readonly tank: number;
  readonly settings: ArmedGunnerSettings;
  readonly control: FireControl<number>;
  readonly field: TankBattlefield;
  /** If it fires at shells. */
  readonly defence: PointDefence | undefined;
  /** The last tick on which it was awake, and its latest shot. */
  awakeTick: number;
  order: TankOrder | undefined;
};

/** Whichever of a gunner's two minds had the gun in its latest turn. */
export function onDuty(gunner: TankGunner): Pick<TankGunner, "control" | "field"> {
  return gunner.defence?.isEngaged ? gunner.defence : gunner;
}

const NEVER = 0x7fffffff;

function noCustomPredictor(): never {
  throw new Error('A gunner asks for the "custom" predictor, but none was supplied.');
}

/** All the guns of a battle: what their gunners see, whose turn it is, and where the turrets point. */
export class Gunnery {
  /** By tank. */
  readonly gunners: (TankGunner | undefined)[];
  readonly player: PlayerGunner | undefined;
  /** Only in fog. */
  private readonly visibility: Visibility | undefined;
  private readonly sensors: SensorSystem;
  /** By team and kind of sensor, each with the tanks that it wakes. */
  private readonly radars = new Map<string, { radar: ShellRadar; tanks: number[] }>();
  /** By tank: the tick on which its gunner next has work. */
  private readonly wakeTicks: Int32Array;
  private readonly custom: ModelFactory;
  private readonly bounds: Bounds;
  private readonly guns = new Map<string, Gun>();
  private readonly incomingByTeam: IncomingDamage<number>[] = [];

  constructor(
    private readonly arena: GunneryState,
    private readonly scenery: Scenery,
    custom?: PredictorFactory,
  ) {
    const tanks = arena.units.settings;
    const edge = scenery.size / 2 - arena.units.shapes.reduce((least, { radius }) => Math.min(least, radius), Infinity);
    this.bounds = { min: vec3(-edge, -Infinity, -edge), max: vec3(edge, Infinity, edge) };
    this.custom = custom ? adaptModule(custom) : noCustomPredictor;
    const { visibility } = arena.settings.world;
    this.visibility = visibility === undefined ? undefined : new Visibility(arena, visibility);
    this.sensors = new SensorSystem(arena, this.visibility);
    this.wakeTicks = Int32Array.from(tanks, ({ gunner }) => (gunner ? 0 : NEVER));
    this.gunners = tanks.map(({ gunner }, tank) => {
      if (!gunner) return undefined;
      const field = this.fieldFor(tank, gunner);
      const control = new FireControl(this.contextFor(field, gunner));
      startTurn(this.arena.turrets, tank, 0, control.context.turret);
      const defence = gunner.targets.includes("shells") ? this.defenceFor(tank, gunner, control) : undefined;
      return { tank, settings: gunner, control, field, defence, awakeTick: 0, order: undefined };
    });
    this.player = this.armPlayer(tanks.findIndex(({ player, gunner }) => player && !gunner));
  }

  /** One tick's work. The shots that are fired in it are added to `orders`. */
  update(mayFire: boolean, command: Command, orders: TankOrder[]): void {
    const { arena, wakeTicks, player } = this;
    const { tick, units, turrets } = arena;
    this.sensors.observe();
    for (const { radar, tanks } of this.radars.values()) {
      radar.observe();
      if (radar.alertTick === tick) for (const tank of tanks) this.alert(tank);
    }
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
    const { tank, control, defence } = gunner;
    const { turret } = control.context;
    loadTurret(turrets, tank, tick - 1, turret);
    const intercepting = defence?.update(tick);
    const fired = defence?.isEngaged ? intercepting : control.update(TICK, mayFire);
    const prey = intercepting && defence?.field.radar.contacts.get(intercepting.target)?.shell;
    const order = fired && tankOrder(fired, tank, gunner.settings, arena, prey);
    gunner.awakeTick = tick;
    gunner.order = order ?? gunner.order;
    // With a firing delay, the barrel stays as it was aimed until the shell has left.
    const delay = order ? order.dueTick - tick : 0;
    const isOnAlert = (defence?.field.radar.contacts.size ?? 0) > 0;
    const sleep: Sleep = delay > 0 || isOnAlert ? { ticks: delay + 1 } : planSleep(control);
    startTurn(turrets, tank, tick, turret, sleep.goal, sleep.isPaced ? sleep.ticks : 1);
    this.wakeTicks[tank] = tick + sleep.ticks;
    return order;
  }

  /** Wakes a gunner, unless its barrel is being held for a shell that has yet to leave. */
  private alert(tank: number): void {
    const { tick } = this.arena;
    if ((this.gunners[tank]?.order?.dueTick ?? -1) < tick) this.wakeTicks[tank] = tick;
  }

  private defenceFor(tank: number, settings: ArmedGunnerSettings, control: FireControl<number>): PointDefence {
    const { arena, scenery } = this;
    const team = arena.units.teams[tank];
    const equipment = this.equipmentFor(tank, settings);
    const [noise, delay] = [settings.sensorNoise, inWholeTicks(settings.sensorDelay)];
    const key = `${team} ${noise} ${delay}`;
    const random = createRandom(arena.settings.seed, "radar");
    const post = this.radars.get(key) ?? {
      radar: new ShellRadar(arena, scenery, team, equipment.incoming, { noise, delay, random }),
      tanks: [],
    };
    this.radars.set(key, post);
    post.tanks.push(tank);
    return new PointDefence(control, new ShellBattlefield(arena, scenery, tank, equipment, post.radar, settings));
  }

  private armPlayer(tank: number): PlayerGunner | undefined {
    let turret: Barrel | undefined;
    const player = this.arena.units.settings[tank]?.player;
    const weapons = player?.weapons.map((name) => {
      const settings = { ...playerSettingsFor(name), correctsForWind: player.correctsForWind };
      const context = this.contextFor(this.fieldFor(tank, settings), settings, turret);
      turret = context.turret;
      return { settings, context };
    });
    return weapons && new PlayerGunner(tank, weapons, this.visibility);
  }

  private fieldFor(tank: number, settings: ArmedGunnerSettings): TankBattlefield {
    return new TankBattlefield(this.arena, this.scenery, tank, this.equipmentFor(tank, settings));
  }

  private equipmentFor(tank: number, settings: ArmedGunnerSettings): Equipment {
    const { arena, sensors, incomingByTeam } = this;
    const team = arena.units.teams[tank];
    incomingByTeam[team] ??= new IncomingDamage();
    return {
      bounds: this.bounds,
      visibility: this.visibility,
      targets: settings.targets,
      incoming: incomingByTeam[team],
      enemies: sensors.withQuality(settings.sensorNoise, settings.sensorDelay),
      sensors,
      createModel: settings.predictor === CUSTOM ? this.custom : PREDICTORS[settings.predictor],
      bugs: settings.bugs,
      breachRadius: settings.breach ? (WEAPONS[settings.weapon].splash?.radius ?? 0) : undefined,
    };
  }

  private contextFor(field: TankBattlefield, settings: ArmedGunnerSettings, turret?: Barrel): GunnerContext<number> {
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
