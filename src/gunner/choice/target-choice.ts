import type { Arc } from "../../ballistics/options.ts";
import type { GunnerContext } from "../context.ts";
import { Engagement } from "../engagement.ts";
import { worthOf } from "./priority.ts";
import { compare, NOTHING, rankEnemies, type Standing } from "./target-ranking.ts";

/** Enemies tried in full on one look, unless others outrank all of those that can be hit. */
const TRIES = 4;
/** A rival must be hit within this fraction of the present target's time, less these seconds, to take its place. */
const LOYALTY = { fraction: 0.8, seconds: 0.2 };
/** How many targets it remembers having reacted to, and for how many seconds after it last had each. */
const RECALL = { targets: 4, seconds: 10 };

/** Picks the best enemy that can be hit, and stays with it until another is clearly better. */
export class TargetChoice {
  /** Seconds: when it will have reacted to the present target. */
  reactedAt = 0;
  /** How far down the ranking the next look starts, while every enemy tried so far is out of reach or covered. */
  private passedOver = 0;
  /** Whether it has left a good target for a better one since its last shot. */
  private hasSwitched = false;
  private recent: { unit: number; reactedAt: number; lastHeld: number }[] = [];

  constructor(private readonly context: GunnerContext) {}

  /** Lets it change targets again, as it may after each shot. */
  release(): void {
    this.hasSwitched = false;
  }

  /** An enemy counts if it will be in range `foresight` seconds from now. */
  choose(current: Engagement | undefined, arcs: readonly Arc[], foresight: number): Engagement | undefined {
    const { context } = this;
    const isSound = current?.fault === null;
    const { field, tactics } = context;
    const isCommitted = isSound && this.hasSwitched && tactics.checks.commitment;
    const chosen = isCommitted && !field.hasUrgent ? current : this.findBest(current, arcs, foresight, isCommitted);
    if (!chosen) return undefined;
    if (chosen !== current) {
      // A gunner with a priority makes up its mind once it is loaded.
      this.hasSwitched ||= isSound && !(tactics.priority && foresight > 0);
      this.reactedAt = this.reactionTo(chosen.target);
    }
    if (tactics.reaction > 0) {
      const others = this.recent.filter(({ unit }) => unit !== chosen.target).slice(0, RECALL.targets - 1);
      this.recent = [{ unit: chosen.target, reactedAt: this.reactedAt, lastHeld: field.time }, ...others];
    }
    return chosen;
  }

  private findBest(
    current: Engagement | undefined,
    arcs: readonly Arc[],
    foresight: number,
    isCommitted: boolean,
  ): Engagement | undefined {
    const { context } = this;
    const worth = worthOf(context, foresight);
    let best = current;
    let toBeat: Standing = NOTHING;
    if (current?.fault === null) {
      const { target } = current;
      const seconds = this.secondsToHit(current, this.reactedAt) * LOYALTY.fraction - LOYALTY.seconds;
      toBeat = { urgency: context.field.urgency(target), worth: worth?.(target) ?? 0, seconds };
      if (isCommitted) Object.assign(toBeat, { worth: Infinity, seconds: -Infinity });
    }
    // With a priority, the best that can be hit must win, however many above it cannot.
    const goesOn = worth !== undefined || context.field.hasUrgent;
    let tried = goesOn || toBeat !== NOTHING ? 0 : this.passedOver;
    for (let end = tried + (worth ? 2 : TRIES); ; tried = end, end *= 4) {
      const prospects = rankEnemies(context, end, toBeat, foresight, worth);
      for (const prospect of prospects.slice(tried)) {
        const { unit } = prospect;
        if (compare(prospect, toBeat) <= 0) break;
        if (unit === current?.target) continue;
        const rival = new Engagement(context, unit);
        rival.expectation.drawRangingError();
        rival.plan(arcs);
        // Its chance could never rise, if nothing were learned of it.
        if (rival.fault === "unlikely-hit") rival.rehearse();
        const standing = { ...prospect, seconds: this.secondsToHit(rival, this.reactionTo(unit)) };
        // With nothing to fire at, the gunner still watches its best prospect, and says why it holds.
        if (rival.fault) best ??= rival;
        else if (compare(standing, toBeat) > 0) [best, toBeat] = [rival, standing];
      }
      const last = prospects[end - 1];
      this.passedOver = last && toBeat === NOTHING && !goesOn ? end : 0;
      if (!(goesOn && last && compare({ ...last, seconds: Infinity }, { ...toBeat, seconds: Infinity }) > 0))
        return best;
    }
  }

  /** When it would have reacted to a target, if it took that one now. */
  private reactionTo(target: number): number {
    const { field, tactics } = this.context;
    const known = tactics.checks.commitment ? this.recent.find(({ unit }) => unit === target) : undefined;
    return known && field.time - known.lastHeld < RECALL.seconds ? known.reactedAt : field.time + tactics.reaction;
  }

  /** Seconds until the engagement's shell would land, and a reload more if the target is in mid-manoeuvre. Endless if it cannot be fired. */
  private secondsToHit(engagement: Engagement, reactedAt: number): number {
    const { fault, shot, goal } = engagement;
    const { field, turret, reloadState, tactics } = this.context;
    if (fault || !shot) return Infinity;
    const wasted = engagement.expectation.ignoredManoeuvre(shot.time) * tactics.reload;
    const reacting = tactics.checks.commitment ? reactedAt - field.time : 0;
    return Math.max(turret.secondsTo(goal), reloadState.secondsLeft(field.time), reacting) + shot.time + wasted;
  }
}
