import type { Arc } from "../../ballistics/options.ts";
import type { GunnerContext } from "../context.ts";
import { Engagement } from "../engagement.ts";
import { rankEnemies } from "./target-ranking.ts";

/** Enemies tried in full on one look. */
const TRIES = 4;
/** A rival must be hit within this fraction of the present target's time, less these seconds, to take its place. */
const LOYALTY = { fraction: 0.8, seconds: 0.2 };
/** How many targets it remembers having reacted to, and for how many seconds after it last had each. */
const RECALL = { targets: 4, seconds: 10 };

/** Picks the enemy that can be hit soonest, and stays with it until another is clearly better. */
export class TargetChoice<Unit> {
  /** Seconds: when it will have reacted to the present target. */
  reactedAt = 0;
  /** How far down the ranking the next look starts, while every enemy tried so far is out of reach or covered. */
  private passedOver = 0;
  /** Whether it has left a good target for a better one since its last shot. */
  private hasSwitched = false;
  private recent: { unit: Unit; reactedAt: number; lastHeld: number }[] = [];

  constructor(private readonly context: GunnerContext<Unit>) {}

  fired(): void {
    this.hasSwitched = false;
  }

  /** An enemy counts if it will be in range `foresight` seconds from now. */
  choose(current: Engagement<Unit> | undefined, arcs: readonly Arc[], foresight: number): Engagement<Unit> | undefined {
    const { context } = this;
    const isSound = current?.fault === null;
    const isCommitted = isSound && this.hasSwitched && context.tactics.checks.commitment;
    const chosen = isCommitted ? current : this.findBest(current, arcs, foresight);
    if (!chosen) return undefined;
    if (chosen !== current) {
      this.hasSwitched ||= isSound;
      this.reactedAt = this.reactionTo(chosen.target);
    }
    if (context.tactics.reaction > 0) {
      const others = this.recent.filter(({ unit }) => unit !== chosen.target).slice(0, RECALL.targets - 1);
      this.recent = [{ unit: chosen.target, reactedAt: this.reactedAt, lastHeld: context.field.time }, ...others];
    }
    return chosen;
  }

  private findBest(
    current: Engagement<Unit> | undefined,
    arcs: readonly Arc[],
    foresight: number,
  ): Engagement<Unit> | undefined {
    const { context } = this;
    const reloadLeft = context.reloadState.secondsLeft(context.field.time);
    let best = current;
    let toBeat = current ? this.secondsToHit(current, this.reactedAt) * LOYALTY.fraction - LOYALTY.seconds : Infinity;
    if (toBeat < Infinity) this.passedOver = 0;
    const end = this.passedOver + TRIES;
    const prospects = rankEnemies(context, end, toBeat, reloadLeft, foresight);
    for (const { unit, soonest } of prospects.slice(this.passedOver, end)) {
      if (soonest >= toBeat) break;
      if (unit === current?.target) continue;
      const rival = new Engagement(context, unit);
      rival.expectation.drawRangingError();
      rival.plan(arcs);
      const seconds = this.secondsToHit(rival, this.reactionTo(unit));
      // With nothing to fire at, the gunner still watches its best prospect, and says why it holds.
      if (seconds < toBeat || !best) [best, toBeat] = [rival, seconds];
    }
    this.passedOver = toBeat === Infinity && prospects.length >= end ? end : 0;
    return best;
  }

  /** When it would have reacted to a target, if it took that one now. */
  private reactionTo(target: Unit): number {
    const { field, tactics } = this.context;
    const known = tactics.checks.commitment ? this.recent.find(({ unit }) => unit === target) : undefined;
    return known && field.time - known.lastHeld < RECALL.seconds ? known.reactedAt : field.time + tactics.reaction;
  }

  /** Seconds until the engagement's shell would land, and a reload more if it would likely miss. Endless if it cannot be fired. */
  private secondsToHit({ fault, shot, goal, expectation }: Engagement<Unit>, reactedAt: number): number {
    const { field, turret, reloadState, tactics } = this.context;
    if (fault || !shot) return Infinity;
    const wasted = (1 - expectation.plausibility(shot.time)) * tactics.reload;
    const reacting = tactics.checks.commitment ? reactedAt - field.time : 0;
    return Math.max(turret.secondsTo(goal), reloadState.secondsLeft(field.time), reacting) + shot.time + wasted;
  }
}
