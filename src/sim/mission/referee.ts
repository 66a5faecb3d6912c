import type { SimEvent } from "../../protocol/events.ts";
import { TICK, TICKS_PER_SECOND } from "../../protocol/rules.ts";
import type { MissionStatus } from "../../protocol/status.ts";
import type { Fleet } from "../fleet.ts";
import type { Tank } from "../tank.ts";
import { Marksmanship } from "./marksmanship.ts";
import type { MissionSettings } from "./settings.ts";

/** Ticks of calm between waves, and for which a wreck stays before it is cleared from the field. */
const WAVE_GAP = 2 * TICKS_PER_SECOND;
const WRECK_LASTS = 20 * TICKS_PER_SECOND;
/** Seconds that the field goes on moving after the outcome. */
const WIND_DOWN = 4;
const POINTS = { kill: 100, perWave: 20, hit: 10 };

/** Runs a mission: it sends in the waves, keeps the score and calls the outcome. */
export class Referee {
  private outcome: MissionStatus["outcome"] = null;
  private time = 0;
  private wave = 1;
  private waveTick = 0;
  private destroyed = 0;
  private escaped = 0;
  private killPoints = 0;
  private readonly enemies: Tank[];
  private readonly wards: Tank[];
  private readonly wrecks: { tank: Tank; until: number }[] = [];
  private readonly marksmanship: Marksmanship;

  constructor(
    private readonly settings: MissionSettings,
    private readonly fleet: Fleet,
    private readonly player: Tank,
    private readonly lastTick: number,
    private readonly restock: () => void,
  ) {
    const isEnemy = (tank: number): boolean => fleet.motion.team(tank) !== fleet.motion.team(player.index);
    this.enemies = fleet.tanks.filter(({ index, invulnerable }) => isEnemy(index) && !invulnerable);
    this.wards = fleet.tanks.filter(({ index, driver }) => !isEnemy(index) && driver.hasArrived);
    this.marksmanship = new Marksmanship(player.index, isEnemy);
  }

  get isOver(): boolean {
    return this.outcome !== null;
  }

  hasWoundDown(tick: number): boolean {
    return this.isOver && tick * TICK >= this.time + WIND_DOWN;
  }

  get status(): MissionStatus {
    const { outcome, time, wave, destroyed, escaped } = this;
    const { shots, hits } = this.marksmanship;
    const left = this.enemies.filter(
      (tank) => isInPlay(tank) && (this.settings.goal !== "survive" || tank.settings.wave === wave),
    );
    return {
      outcome,
      time,
      wave,
      waveTime: time - this.waveTick * TICK,
      enemiesLeft: left.length,
      destroyed,
      escaped,
      shots,
      hits,
      score: this.killPoints + POINTS.hit * hits,
    };
  }

  /** Takes one tick's events. */
  update(tick: number, events: SimEvent[]): void {
    if (this.isOver) return;
    this.time = tick * TICK;
    this.marksmanship.record(events);
    for (const event of events) if (event.kind === "wreck") this.countWreck(this.fleet.tanks[event.tank], tick);
    for (const { tank } of this.wrecks.splice(0, this.wrecks.filter(({ until }) => until <= tick).length))
      this.fleet.remove(tank);
    for (const tank of this.enemies) {
      if (!(this.fleet.motion.isAlive(tank.index) && tank.driver.hasArrived?.())) continue;
      this.fleet.remove(tank);
      this.escaped++;
    }
    this.outcome = this.judge(tick);
    // Shells still in the air cannot undo a victory.
    if (this.outcome === "won") for (const tank of [this.player, ...this.wards]) tank.invulnerable = true;
    if (!this.isOver) this.sendWaves(tick);
  }

  private countWreck(tank: Tank, tick: number): void {
    this.wrecks.push({ tank, until: tick + WRECK_LASTS });
    if (!this.enemies.includes(tank)) return;
    this.destroyed++;
    this.killPoints += POINTS.kill + POINTS.perWave * (this.wave - 1);
  }

  private judge(tick: number): MissionStatus["outcome"] {
    const escorting = this.settings.goal === "escort";
    if (this.player.health === 0) return "wrecked";
    if (this.escaped > this.settings.escapes) return "escaped";
    if (escorting && !this.wards.some(isInPlay)) return "ward-lost";
    const done = escorting
      ? this.wards.some((ward) => isInPlay(ward) && ward.driver.hasArrived?.())
      : !this.enemies.some(isInPlay);
    return done ? "won" : tick >= this.lastTick ? "time-up" : null;
  }

  private sendWaves(tick: number): void {
    const left = this.enemies.filter(isInPlay);
    if (left.length > 0 && left.every(({ settings }) => settings.wave > this.wave)) {
      this.wave = Math.min(...left.map(({ settings }) => settings.wave));
      this.waveTick = tick + WAVE_GAP;
      const { player } = this;
      player.health = Math.min(player.settings.health, player.health + this.settings.repair * player.settings.health);
      if (this.settings.repair > 0) this.restock();
    }
    this.fleet.admit(this.wave, (tick - this.waveTick) * TICK);
  }
}

/** Yet to come, or on the field and not wrecked. */
function isInPlay({ state, health }: Tank): boolean {
  return state !== "gone" && health > 0;
}
