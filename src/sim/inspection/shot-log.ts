import { WATCHED_GUNNERS } from "../../protocol/frame.ts";
import type { ShotRecord } from "../../protocol/shot-record.ts";
import type { Sim } from "../sim.ts";
import type { Tank } from "../tank.ts";
import { FollowedShot } from "./followed-shot.ts";

/** Looks on after each tick, and writes up every shot of some gunners. It only reads, so it changes no result. */
export class ShotLog {
  private following: FollowedShot[] = [];

  constructor(
    private readonly sim: Sim,
    private readonly watched: Tank[] = sim.fleet.tanks.filter(({ gunner }) => gunner).slice(0, WATCHED_GUNNERS),
  ) {}

  /** Gives the records that the latest tick has completed. */
  observe(): ShotRecord[] {
    const { sim } = this;
    for (const { gunner } of this.watched) {
      if (gunner?.order?.tick === sim.tick && gunner.engagement)
        this.following.push(new FollowedShot(gunner.order, gunner.engagement));
    }
    const records: ShotRecord[] = [];
    this.following = this.following.filter((shot) => {
      const record = shot.follow(sim);
      if (record) records.push(record);
      return !record;
    });
    return records;
  }
}
