import type { InterpolatedFrame } from "../../protocol/interpolated-frame.ts";
import type { Crater } from "../../terrain/craters.ts";
import type { GroundMesh } from "./ground.ts";

const isSame = (a: Crater, b: Crater): boolean =>
  a.x === b.x && a.z === b.z && a.radius === b.radius && a.depth === b.depth;

/** Keeps a ground's craters those of the moment on show. It digs and fills only what differs from the last moment. */
export class CraterTracker {
  /** The craters of the run last shown, and how many of them are dug. */
  private craters: readonly Crater[] = [];
  private dug = 0;

  constructor(private readonly ground: Pick<GroundMesh, "dig" | "fill">) {}

  /** Says whether the ground changed. */
  update({ frameHistory, time }: InterpolatedFrame): boolean {
    const { craters: before, dug } = this;
    const { craters } = frameHistory;
    const wanted = frameHistory.craterCount(time);
    const most = Math.min(dug, wanted);
    // Another run on the same ground, as during a drag, is usually the same up to a point.
    let shared = craters === before ? most : 0;
    while (shared < most && isSame(craters[shared], before[shared])) shared++;
    if (shared < dug) this.ground.fill(before.slice(shared, dug), before.slice(0, shared));
    if (shared < wanted) this.ground.dig(craters.slice(shared, wanted));
    this.craters = craters;
    this.dug = wanted;
    return shared < dug || shared < wanted;
  }
}
