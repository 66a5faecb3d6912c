import { reject } from "../ballistics/validate.ts";
import type { World } from "../gunner/squad/frame.ts";
import type { SquadState } from "../gunner/squad/squad.ts";

/** One gun's part in a frame. */
export type CrewMember = {
  readonly squad: SquadState;
  readonly options: { clock?: () => number };
  /** Guns that go by one reading have the very same lists here. */
  readonly world: World;
  /** Reads the scene into `world`, and says whether the gun takes part in this frame. */
  prepare(dt: number): boolean;
  /** Called while the squad is reading its `world`. */
  step(): void;
  /** Tells the game, which may then change anything. */
  report(): void;
};

/** The guns of one squad in a scene. The squad reads each pair of lists once, for all the guns that go by it. */
export class Crew {
  /** The list is replaced, since a game's callback may add or remove a gun while it is being gone through. */
  members: readonly CrewMember[] = [];
  /** By each member's place: whether it has yet to step in this frame. */
  private readonly isWaiting: boolean[] = [];
  /** Seconds, by the game's own clock. */
  private time: number | undefined;

  constructor(private readonly squad: SquadState) {}

  /** `sceneDt` is the seconds by which the scene has moved on. */
  update(sceneDt: number): void {
    const { members, isWaiting } = this;
    const dt = this.readClock() ?? sceneDt;
    if (dt === 0) return;
    this.squad.update(dt);
    for (let index = 0; index < members.length; index++) isWaiting[index] = members[index].prepare(dt);
    for (let index = 0; index < members.length; index++) if (isWaiting[index]) this.pass(members, index);
    for (const member of members) member.report();
  }

  /** Steps one gun, and all after it that have the same lists. */
  private pass(members: readonly CrewMember[], first: number): void {
    const { squad, isWaiting } = this;
    const { world } = members[first];
    try {
      squad.read(world);
      for (let index = first; index < members.length; index++) {
        const { targets, allies } = members[index].world;
        if (!(isWaiting[index] && targets === world.targets && allies === world.allies)) continue;
        isWaiting[index] = false;
        members[index].step();
      }
    } finally {
      squad.endReading();
    }
  }

  /** Seconds since the last frame, if the guns have a `clock`. One that is put back, as for a new level, counts as paused. */
  private readClock(): number | undefined {
    const { members, time: before } = this;
    const { clock } = members[0].options;
    const now = clock?.();
    if (clock && !Number.isFinite(now)) reject("What clock returns", "a finite number of seconds", now);
    for (const { options } of members)
      if (options.clock !== clock && options.clock?.() !== now)
        throw new RangeError("clock must be the same for all the behaviors of a squad");
    this.time = now;
    return now === undefined ? undefined : Math.max(0, now - (before ?? now));
  }
}
