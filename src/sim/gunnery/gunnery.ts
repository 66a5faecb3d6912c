import { solverNamed } from "../../ballistics/solvers/registry.ts";
import type { Bounds } from "../../gunner/battlefield.ts";
import { createContext, createGun, type Gun, type GunnerContext } from "../../gunner/context.ts";
import { FireControl } from "../../gunner/fire-control.ts";
import type { Barrel } from "../../gunner/mount/barrel.ts";
import { IncomingDamage } from "../../gunner/squad/incoming-damage.ts";
import { Schedule } from "../../gunner/squad/schedule.ts";
import { Sensors } from "../../gunner/squad/sensors.ts";
import { createRandom, type Random } from "../../math/random.ts";
import { vec3 } from "../../math/vec3.ts";
import type { Command } from "../../protocol/command.ts";
import { TICK } from "../../protocol/rules.ts";
import type { ModelFactory } from "../../tracking/predictors/model.ts";
import { adaptModule } from "../../tracking/predictors/module-adapter.ts";
import type { PredictorFactory } from "../../tracking/predictors/predictor.ts";
import { CUSTOM } from "../../tracking/predictors/registry.ts";
import type { PlayerSettings } from "../settings.ts";
import { isAlive } from "../state/units.ts";
import { type ArmedGunnerSettings, playerSettingsFor, WEAPONS } from "../weapons/registry.ts";
import { killRadiusOf } from "../weapons/weapon.ts";
import { ballisticsOf, inWholeTicks, type TankOrder, tacticsOf, tankOrder } from "./loadout.ts";
import { MODELS } from "./models.ts";
import { PlayerGunner } from "./player-gunner.ts";
import { RadarBattlefield } from "./radar-battlefield.ts";
import { ShellRadar } from "./shell-radar.ts";
import type { GunneryState, Scenery } from "./state.ts";
import { type Equipment, TankBattlefield } from "./tank-battlefield.ts";
import { TankReadings, tanksToReport } from "./tank-readings.ts";
import { Visibility } from "./visibility.ts";
import { WatchedBattlefield } from "./watched-battlefield.ts";

/** A tank's AI gunner. */
export type TankGunner = {
  readonly tank: number;
  readonly settings: ArmedGunnerSettings;
  readonly control: FireControl;
  /** If it fires at shells. */
  readonly radar: ShellRadar | undefined;
  /** The last tick on which it was awake, and its latest shot. */
  awakeTick: number;
  order: TankOrder | undefined;
};

function noCustomPredictor(): never {
  throw new Error('A gunner asks for the "custom" predictor, but none was supplied.');
}

/** All the guns of a battle. It runs the library's schedule and sensors on the sim's own columns, with a tank for a seat. */
export class Gunnery {
  /** By tank. */
  readonly gunners: (TankGunner | undefined)[];
  /** By seat. */
  readonly players: PlayerGunner[];
  /** Only in fog. */
  private readonly visibility: Visibility | undefined;
  private readonly sensors: Sensors;
  private readonly schedule: Schedule;
  /** By team and kind of sensor, each with the tanks that it wakes. */
  private readonly radars = new Map<string, { radar: ShellRadar; tanks: number[] }>();
  private readonly custom: ModelFactory;
  private readonly bounds: Bounds;
  private readonly guns = new Map<string, Gun>();
  private readonly incomingByTeam: IncomingDamage[] = [];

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
    this.sensors = new Sensors(new TankReadings(arena));
    this.schedule = new Schedule(arena.turrets);
    this.gunners = tanks.map(({ gunner }, tank) => {
      if (!gunner) return undefined;
      const radar = gunner.targets.includes("shells") ? this.radarFor(tank, gunner) : undefined;
      const control = new FireControl(this.contextFor(this.fieldFor(tank, gunner, radar), gunner));
      this.schedule.seat(tank, control);
      return { tank, settings: gunner, control, radar, awakeTick: 0, order: undefined };
    });
    this.players = tanks.flatMap(({ player }, tank) => (player ? this.armPlayer(tank, player) : []));
  }

  /** One tick's work. The shots that are fired in it are added to `orders`. */
  update(mayFire: boolean, commands: Command[], orders: TankOrder[]): void {
    const { arena, schedule, sensors, players } = this;
    const { tick, units, turrets } = arena;
    const time = tick * TICK;
    sensors.reschedule();
    const due = tanksToReport(units, sensors, time);
    // Nothing is learned of a tank while the fog hides it.
    for (const tank of this.inTurn(due)) if (this.visibility?.isSeenByAnEnemy(tank) ?? true) sensors.report(tank);
    for (const { radar, tanks } of this.radars.values()) {
      radar.observe();
      if (radar.alertTick === tick) for (const tank of tanks) this.alert(tank, true);
    }
    for (const [seat, player] of players.entries()) {
      if (!isAlive(units, player.tank)) continue;
      const order = player.update(commands[seat], mayFire);
      if (order) orders.push(tankOrder(order, player.tank, player.weapon.settings, arena));
      turrets.turn(player.tank, time, player.weapon.context.turret);
    }
    for (const tank of this.inTurn(schedule.dueAt(time))) {
      const order = this.wake(this.gunners[tank] as TankGunner, mayFire);
      if (order) orders.push(order);
    }
  }

  /** Stops a wreck's turret where it is, and judges the shots that were about to land on it. */
  halt(tank: number): void {
    const control = this.gunners[tank]?.control;
    if (control) this.schedule.halt(tank, (this.arena.tick - 1) * TICK, control);
    this.sensors.close(tank);
  }

  /** For a player's tank that starts again: it is loaded, and nobody takes its leap for driving. */
  refit(seat: number): void {
    this.players[seat].refit();
    this.sensors.forget(this.players[seat].tank);
  }

  /** The living among some tanks. Each knows of what was done before its turn, so the order must not be that of the file. */
  private inTurn(tanks: number[]): Int32Array {
    const { units } = this.arena;
    const ranks = Int32Array.from(
      tanks.filter((tank) => isAlive(units, tank)),
      (tank) => units.ranks[tank],
    );
    return ranks.sort().map((rank) => units.order[rank]);
  }

  private wake(gunner: TankGunner, mayFire: boolean): TankOrder | undefined {
    const { arena, schedule } = this;
    const { tank, control, radar } = gunner;
    const fired = schedule.wake(tank, control, TICK, mayFire, radar !== undefined && radar.contacts.size > 0);
    this.sensors.reschedule();
    gunner.awakeTick = arena.tick;
    if (!fired) return undefined;
    const order = tankOrder(fired, tank, gunner.settings, arena, radar?.contacts.get(fired.target)?.shell);
    gunner.order = order;
    // With a firing delay, the barrel stays as it was aimed until the shell has left.
    if (order.dueTick > arena.tick) schedule.rest(tank, control, { seconds: (order.dueTick - arena.tick + 1) * TICK });
    return order;
  }

  /** Wakes a gunner, unless its barrel is being held for a shell that has yet to leave. */
  private alert(tank: number, hasNews = false): void {
    const gunner = this.gunners[tank] as TankGunner;
    if (hasNews) gunner.control.chooseAt = -Infinity;
    if ((gunner.order?.dueTick ?? -1) < this.arena.tick) this.schedule.alert(tank);
  }

  private radarFor(tank: number, settings: ArmedGunnerSettings): ShellRadar {
    const { arena, scenery } = this;
    const team = arena.units.teams[tank];
    const [noise, delay] = [settings.sensorNoise, inWholeTicks(settings.sensorDelay)];
    const killRadius = killRadiusOf(WEAPONS[settings.weapon]);
    const key = `${team} ${noise} ${delay} ${killRadius}`;
    const random = createRandom(arena.settings.seed, "radar");
    const post = this.radars.get(key) ?? {
      radar: new ShellRadar(arena, scenery, team, this.incomingOf(team), { noise, delay, killRadius, random }),
      tanks: [],
    };
    this.radars.set(key, post);
    post.tanks.push(tank);
    return post.radar;
  }

  private incomingOf(team: number): IncomingDamage {
    this.incomingByTeam[team] ??= new IncomingDamage();
    return this.incomingByTeam[team];
  }

  private armPlayer(tank: number, { weapons: names, correctsForWind }: PlayerSettings): PlayerGunner {
    const { arena, scenery } = this;
    let turret: Barrel | undefined;
    const weapons = names.map((name) => {
      const settings = { ...playerSettingsFor(name), correctsForWind };
      const field = this.fieldFor(tank, settings);
      const context = { ...this.contextFor(field, settings, turret), field };
      turret = context.turret;
      return { settings, context };
    });
    const [{ settings }] = weapons;
    return new PlayerGunner(tank, weapons, this.visibility, {
      preview: new WatchedBattlefield(arena, scenery, tank, this.equipmentFor(tank, settings)),
      bot: this.fieldFor(tank, { ...settings, predictor: "auto" }),
    });
  }

  private fieldFor(tank: number, settings: ArmedGunnerSettings, radar?: ShellRadar): TankBattlefield {
    const { arena, scenery } = this;
    const equipment = this.equipmentFor(tank, settings);
    return radar
      ? new RadarBattlefield(arena, scenery, tank, equipment, radar, settings.maxRange ?? Infinity)
      : new TankBattlefield(arena, scenery, tank, equipment);
  }

  private equipmentFor(tank: number, settings: ArmedGunnerSettings): Equipment {
    const { arena, sensors } = this;
    const random = (unit: number): Random => createRandom(arena.settings.seed, "sensor", arena.units.streams[unit]);
    return {
      bounds: this.bounds,
      visibility: this.visibility,
      targets: settings.targets,
      incoming: this.incomingOf(arena.units.teams[tank]),
      enemies: sensors.withQuality({ noise: settings.sensorNoise, delay: inWholeTicks(settings.sensorDelay), random }),
      readings: sensors.readings,
      createModel: settings.predictor === CUSTOM ? this.custom : MODELS[settings.predictor],
      bugs: settings.bugs,
      breachRadius: settings.breach ? (WEAPONS[settings.weapon].splash?.radius ?? 0) : undefined,
    };
  }

  private contextFor(field: TankBattlefield, settings: ArmedGunnerSettings, turret?: Barrel): GunnerContext {
    const random = createRandom(this.arena.settings.seed, "gunner", this.arena.units.streams[field.tank]);
    return createContext(field, this.gunFor(field.tank, settings), inWholeTicks(settings.readyAfter), random, turret);
  }

  /** A crowd shares its few kinds of gun, which then stay in the processor's cache. The player's can be upgraded, and are its own. */
  private gunFor(tank: number, settings: ArmedGunnerSettings): Gun {
    const ballistics = ballisticsOf(settings, this.arena.air, this.arena.units.shapes[tank]);
    const kind = [tacticsOf(settings), ballistics, solverNamed(ballistics.solver)] as const;
    if (this.arena.units.settings[tank].player) return createGun(...kind);
    const key = JSON.stringify(kind);
    const gun = this.guns.get(key) ?? createGun(...kind);
    this.guns.set(key, gun);
    return gun;
  }
}
