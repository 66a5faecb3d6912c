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
      const gunner = sim.gunnery.gunners[tank];
      if (gunner?.order?.tick !== sim.tick) continue;
      const { context, engagement } = gunner.control;
      if (engagement) this.following.push(new FollowedShot(gunner.order, context, engagement, sim.state.air));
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
