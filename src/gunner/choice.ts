import type { Arc } from "../ballistics/options.ts";
import type { GunnerContext } from "./context.ts";
import { Engagement } from "./engagement.ts";
import { rankEnemies } from "./targets.ts";

/** Enemies tried in full on one look. */
const TRIES = 4;
/** A rival must be hit within this fraction of the present target's time, less these seconds, to take its place. */
const LOYALTY = { fraction: 0.8, seconds: 0.2 };

/** Seconds until the engagement's shell would land; endless if it cannot be fired. */
function secondsToHit({ gun }: GunnerContext, { fault, shot, goal }: Engagement, reloadLeft: number): number {
  return fault || !shot ? Infinity : Math.max(gun.secondsToTurn(goal), reloadLeft) + shot.time;
}

/** Picks the enemy that can be hit soonest, and stays with it until another is clearly better. */
export class TargetChoice {
  /** How far down the ranking the next look starts, while every enemy tried so far is out of reach or covered. */
  private passedOver = 0;

  constructor(private readonly context: GunnerContext) {}

  choose(current: Engagement | undefined, arcs: Arc[], reloadLeft: number, watched: boolean): Engagement | undefined {
    const { context } = this;
    let best = current;
    let toBeat = current ? secondsToHit(context, current, reloadLeft) * LOYALTY.fraction - LOYALTY.seconds : Infinity;
    if (toBeat < Infinity) this.passedOver = 0;
    const end = this.passedOver + TRIES;
    const prospects = rankEnemies(context, end, toBeat, reloadLeft, watched ? 0 : reloadLeft);
    for (const { tank, soonest } of prospects.slice(this.passedOver, end)) {
      if (soonest >= toBeat) break;
      if (tank === current?.target) continue;
      const rival = new Engagement(context, tank);
      rival.think(arcs, watched);
      const seconds = secondsToHit(context, rival, reloadLeft);
      // With nothing to fire at, the gunner still watches its best prospect, and says why it holds.
      if (seconds < toBeat || !best) [best, toBeat] = [rival, seconds];
    }
    this.passedOver = toBeat === Infinity && prospects.length >= end ? end : 0;
    return best;
  }
}
