import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { GunnerBehavior } from "deflection/babylon";
import { arm, instruct } from "./aiming.ts";
import { type Creep, Creeps } from "./creeps.ts";
import { buildScenery, obstacleAt } from "./scenery.ts";
import { Shells } from "./shells.ts";
import type { Stage } from "./stage.ts";
import { KINDS, type Kind, type Priority, TOWER_RADIUS, Tower } from "./tower.ts";
import { Waves } from "./waves.ts";

export const RECENT_SHOTS = 20;
/** Seconds for which the first wave has been marching when the game begins. */
const HEAD_START = 22;
const FIRST_TOWERS: [Kind, x: number, z: number][] = [
  ["gun", 20, 6],
  ["gun", 20, -1],
  ["gun", -3, 2],
  ["gun", 12, -18],
  ["mortar", 20, -8],
];

/** The rules: lives, gold, and what may be built where. */
export class Game {
  readonly creeps: Creeps;
  readonly waves = new Waves();
  readonly towers = new Map<Tower, GunnerBehavior<Creep>>();
  /** Whether each of the latest shots hit, oldest first. */
  readonly results: boolean[] = [];
  /** Seconds. */
  time = 0;
  lives = 30;
  gold = 350;
  private knowsRoad = false;
  private readonly stage: Stage;
  private readonly shells: Shells;

  constructor(stage: Stage) {
    this.stage = stage;
    this.creeps = new Creeps(stage);
    this.shells = new Shells(stage);
    buildScenery(stage);
    for (const [kind, x, z] of FIRST_TOWERS) this.addTower(kind, new Vector3(x, 0, z));
    for (let step = 0; step < 60 * HEAD_START; step++) {
      this.waves.update(1 / 60, this.creeps);
      this.creeps.update(1 / 60);
    }
  }

  get isOver(): boolean {
    return this.lives === 0;
  }

  /** Call it after each physics step. The gunners run after it, by themselves. */
  step(dt: number): void {
    const { creeps, results } = this;
    this.time += dt;
    this.waves.update(dt, creeps);
    const { killed, arrived } = creeps.update(dt);
    this.gold += killed;
    this.lives = Math.max(0, this.lives - arrived);
    this.shells.update(dt, creeps, (isHit) => results.push(isHit));
    if (results.length > RECENT_SHOTS) results.splice(0, results.length - RECENT_SHOTS);
  }

  /** Why a tower cannot be built at a point, if it cannot. */
  refusal(kind: Kind, point: Vector3): string | undefined {
    const { cost } = KINDS[kind];
    const isCrowded = this.towerNear(point, 2 * TOWER_RADIUS) !== undefined;
    const obstacle = obstacleAt(point, TOWER_RADIUS) ?? (isCrowded ? "Another tower is in the way." : undefined);
    return obstacle ?? (this.gold < cost ? `A ${kind} costs ${cost} gold, and you have ${this.gold}.` : undefined);
  }

  /** Ask `refusal` first. */
  build(kind: Kind, point: Vector3): Tower {
    this.gold -= KINDS[kind].cost;
    return this.addTower(kind, point);
  }

  canUpgrade({ upgradeCost }: Tower): boolean {
    return upgradeCost !== undefined && upgradeCost <= this.gold;
  }

  upgrade(tower: Tower): void {
    if (!this.canUpgrade(tower)) return;
    this.gold -= tower.upgradeCost as number;
    tower.upgrade();
    this.instruct(tower);
  }

  setPriority(tower: Tower, priority: Priority): void {
    tower.priority = priority;
    this.instruct(tower);
  }

  /** Tells the towers each creep's path, or leaves them to learn the road by watching. */
  setKnowsRoad(knowsRoad: boolean): void {
    this.knowsRoad = knowsRoad;
    this.results.length = 0;
    for (const tower of this.towers.keys()) this.instruct(tower);
  }

  private towerNear({ x, z }: Vector3, reach: number): Tower | undefined {
    return [...this.towers.keys()].find(({ base }) => Math.hypot(base.position.x - x, base.position.z - z) < reach);
  }

  private addTower(kind: Kind, point: Vector3): Tower {
    const tower = new Tower(this.stage, kind, point);
    this.towers.set(
      tower,
      arm(tower, this.creeps.list, (shot) => this.shells.fire(shot, tower.weapon)),
    );
    this.instruct(tower);
    return tower;
  }

  private instruct(tower: Tower): void {
    instruct(this.towers.get(tower) as GunnerBehavior<Creep>, tower, this.knowsRoad);
  }
}
