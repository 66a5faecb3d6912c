import { grown } from "../../math/rows.ts";
import { SAME_TIME } from "../../tracking/track.ts";
import type { FireControl } from "../fire-control.ts";
import type { FireOrder } from "../mount/firing.ts";
import type { Turrets } from "../mount/turrets.ts";
import { NO_SLEEP, planSleep, type Sleep } from "./sleep.ts";

/** Wakes each gunner when it has work, and keeps its turret turning in between. A gunner is known by its seat's number. */
export class Schedule {
  /** Seconds, by seat. */
  private wakeTimes = new Float64Array(0);

  constructor(readonly turrets: Turrets) {}

  /** Puts a gunner in a seat, awake and with its turret still. */
  seat(seat: number, { context }: FireControl): void {
    if (seat >= this.wakeTimes.length) this.wakeTimes = grown(this.wakeTimes, 2 * seat + 1, Infinity);
    this.turrets.turn(seat, context.field.time, context.turret);
    this.alert(seat);
  }

  isDue(seat: number, time: number): boolean {
    return time + SAME_TIME >= this.wakeTimes[seat];
  }

  /** Every seat that `isDue`. */
  dueAt(time: number): number[] {
    const { wakeTimes } = this;
    const due: number[] = [];
    for (let seat = 0; seat < wakeTimes.length; seat++) if (time + SAME_TIME >= wakeTimes[seat]) due.push(seat);
    return due;
  }

  alert(seat: number): void {
    this.wakeTimes[seat] = -Infinity;
  }

  /** Stops a turret where it was at `time`. */
  halt(seat: number, time: number, { context: { turret } }: FireControl): void {
    this.turrets.load(seat, time, turret);
    this.turrets.turn(seat, time, turret);
  }

  /** A gunner's turn, in a frame of `dt` seconds. It then sleeps, unless it `isOnAlert`. */
  wake(seat: number, control: FireControl, dt: number, mayFire: boolean, isOnAlert = false): FireOrder | undefined {
    const { field, turret } = control.context;
    this.turrets.load(seat, field.time - dt, turret);
    const order = control.update(dt, mayFire);
    this.rest(seat, control, isOnAlert ? NO_SLEEP : planSleep(control, dt));
    return order;
  }

  rest(seat: number, { context: { field, turret } }: FireControl, { seconds, goal, pace }: Sleep): void {
    this.turrets.turn(seat, field.time, turret, goal, pace);
    this.wakeTimes[seat] = field.time + seconds;
  }
}
