import type { ShotRecord } from "../../protocol/shot-record.ts";
import type { Sim } from "../sim.ts";
import { FollowedShot } from "./followed-shot.ts";

/** Looks on after each tick, and writes up every shot of some gunners. It only reads, so it changes no result. */
export class ShotLog {
  private following: FollowedShot[] = [];

  constructor(
    private readonly sim: Sim,
    private readonly watched: number[] = sim.watched,
  ) {}

  /** Gives the records that the latest tick has completed. */
  observe(): ShotRecord[] {
    const { sim } = this;
    for (const tank of this.watched) {
      const { order, control } = sim.gunnery.gunners[tank] ?? {};
      if (order?.tick === sim.tick && control?.engagement)
        this.following.push(new FollowedShot(order, control.context, control.engagement, sim.state.air));
    }
    const records: ShotRecord[] = [];
    this.following = this.following.filter((shot) => {
      const record = shot.follow(sim.state);
      if (record) records.push(record);
      return !record;
    });
    return records;
  }
}
