import type { Battlefield } from "../../gunner/battlefield.ts";
import type { Gunner } from "../../gunner/gunner.ts";
import type { FireOrder } from "../../gunner/shooting.ts";
import { Turrets } from "../../gunner/turrets.ts";
import { WATCHED_GUNNERS } from "../../protocol/frame.ts";

const UNMANNED = -1;

/**
 * All the gunners, and whose turn it is. The first few on the field, whose plans the frames carry, work on every tick.
 * The rest sleep through most of each reload. Either way a shot is solved and cleared on the tick that it is fired, by
 * a forecast at most a tenth of a second old.
 */
export class GunnerSystem {
  readonly turrets: Turrets;
  private readonly gunners: Gunner[];
  /** By tank: the tick on which its gunner next has work. */
  private readonly wakeTicks: Int32Array;

  constructor(private readonly field: Battlefield) {
    const { count } = field.tanks;
    this.turrets = new Turrets(count);
    this.gunners = Array(count).fill(undefined);
    this.wakeTicks = new Int32Array(count).fill(UNMANNED);
  }

  add(gunner: Gunner): void {
    this.gunners[gunner.context.gun.tank] = gunner;
    this.wakeTicks[gunner.context.gun.tank] = 0;
  }

  get watched(): Gunner[] {
    const watched: Gunner[] = [];
    for (let tank = 0; tank < this.wakeTicks.length && watched.length < WATCHED_GUNNERS; tank++)
      if (this.isManned(tank)) watched.push(this.gunners[tank]);
    return watched;
  }

  /** One tick's work. Gives the shots that are fired in it. */
  update(mayFire: boolean): FireOrder[] {
    const { gunners, wakeTicks, turrets } = this;
    const { tick } = this.field;
    const orders: FireOrder[] = [];
    let manned = 0;
    for (let tank = 0; tank < wakeTicks.length; tank++) {
      if (!this.isManned(tank)) continue;
      const watched = manned++ < WATCHED_GUNNERS;
      if (!watched && tick < wakeTicks[tank]) {
        turrets.turn(tank);
        continue;
      }
      const order = gunners[tank].update(mayFire, watched);
      if (order) orders.push(order);
      wakeTicks[tank] = gunners[tank].wakeTick;
    }
    return orders;
  }

  private isManned(tank: number): boolean {
    return this.wakeTicks[tank] !== UNMANNED && this.field.tanks.isAlive(tank);
  }
}
