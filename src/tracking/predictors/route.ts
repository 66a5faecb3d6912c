import type { Path } from "../../ballistics/options.ts";
import { clamp } from "../../math/scalar.ts";
import { addScaled, copy, distanceSquared, dot, length, scale, subtract, vec3, ZERO } from "../../math/vec3.ts";
import type { Priors } from "../experience.ts";
import type { Track } from "../track.ts";
import { type History, SAMPLE_SECONDS } from "./history.ts";
import type { Vote } from "./learned.ts";
import type { Forecast } from "./predictor.ts";
import { Trails } from "./trails.ts";

/** Samples over which a target's course and pace are measured. */
const STRIDE = 3;
/** What counts as a noticeable difference between passes: in place, as a fraction of the way to go; in radians; in pace. */
const NOTICEABLE = { place: 0.05, course: 0.25, pace: 0.4, paceOfAnother: 2 };
/** In noticeable differences: the most by which a pass may differ. */
const WIDEST = 2;
/** Height counts for this much in telling places apart, since it is what a GPS is worst at. */
const HEIGHT = 0.3;
/** The fractions of a difference in pace and in course that a target keeps to, and the seconds in which it is half way back to the old line. */
const KEPT = { pace: 0.4, course: 0.4 };
const REJOIN_SECONDS = 1.5;
const MOST_PASSES = 6;
/** The least weight of passes that agree, for there to be a forecast. An exact match weighs 1. */
const LEAST_SUPPORT = 0.1;
/** The `lag` of a target that no gunner has aimed at. */
const UNASKED_LAG = 20;
const BATCH = 16;

const here = /* @__PURE__ */ vec3();
const stride = /* @__PURE__ */ vec3();
const there = /* @__PURE__ */ vec3();
const step = /* @__PURE__ */ vec3();

const square = (value: number): number => value * value;

/** From where the target is to where a sample was, with the height played down. */
function gapTo(past: History, sample: number): number {
  subtract(there, past.position(sample, there), here).y *= HEIGHT;
  return length(there);
}

/**
 * Expects a target to go as it, or another of its kind, went from this place before. Unlike a lap, a pass need only be
 * roughly alike: it is replayed at the present pace, and averaged with those that agree.
 */
export class RouteMemory {
  private readonly trails: Trails;
  /** Samples by which its trail is laid behind it, so that there is enough to replay for the longest shot at it. */
  private lag = 0;
  private nextSample = 0;
  private lastCell = -1;

  constructor(
    private readonly history: History,
    priors: Priors,
  ) {
    this.trails = Trails.ofKind(history.track, priors);
  }

  asked(horizon: number): void {
    this.lag = Math.max(this.lag, Math.ceil(horizon / SAMPLE_SECONDS) + 2);
  }

  observe(): void {
    const { history, trails, lag } = this;
    const last = history.latest - (lag || UNASKED_LAG);
    // A target that stays lays its trail in batches, which spares a visit to old samples at each observation.
    if (last < this.nextSample + (last < 4 * BATCH ? 0 : BATCH)) return;
    const reach = 32 - Math.clz32(lag);
    for (this.nextSample = Math.max(this.nextSample, history.oldest); this.nextSample <= last; ) {
      const cell = trails.cellOf(history.position(this.nextSample++, there));
      if (cell !== this.lastCell) trails.add(cell, { history, reach });
      this.lastCell = cell;
    }
  }

  forecast(horizon: number): Forecast | undefined {
    return new Recollection(this.history.track, this.history).forecast(this.trails, horizon);
  }
}

/** One search for passes through the place where a target is. It has no `history` of its own if it is not being studied. */
export class Recollection {
  constructor(
    private readonly track: Track,
    private readonly history?: History,
  ) {}

  /** Nothing, unless the target is moving where one has been before. */
  forecast(trails: Trails, horizon: number): Forecast | undefined {
    const { track, history } = this;
    const { radius } = track.shape;
    if (history && history.latest >= STRIDE)
      subtract(stride, history.position(history.latest, here), history.position(history.latest - STRIDE, stride));
    else {
      scale(stride, track.velocity, STRIDE * SAMPLE_SECONDS).y *= Number(!track.grounded);
      addScaled(here, track.position, stride, -(history?.age ?? 0) / STRIDE).y *= Number(!track.grounded);
    }
    const wayToGo = (length(stride) * horizon) / (STRIDE * SAMPLE_SECONDS);
    if (!(wayToGo > radius)) return undefined;
    const width = radius + NOTICEABLE.place * wayToGo;
    const passes: Vote[] = [];
    if (history) this.findPasses(history, horizon, width, passes);
    for (const trail of trails.through(here))
      if (trail.history !== history) this.findPasses(trail.history, horizon, width, passes);
    if (passes.length === 0 || !history) return passes[0];

    const agreement = (pass: Vote, other: Vote): number =>
      other.weight / square(1 + distanceSquared(pass.point, other.point) / (2 * radius * radius));
    const support = passes.map((pass) => passes.reduce((sum, other) => sum + agreement(pass, other), 0));
    const most = Math.max(...support);
    if (!(most >= LEAST_SUPPORT)) return undefined;
    const best = passes[support.indexOf(most)];
    const fractions = passes.map((pass) => agreement(best, pass) / most);
    return {
      path(time, out) {
        copy(out, ZERO);
        for (let index = 0; index < passes.length; index++)
          addScaled(out, out, passes[index].path(time, there), fractions[index]);
        return out;
      },
      marks: passes.map(({ point, weight }) => ({ point, weight: Math.min(1, weight / best.weight) })),
    };
  }

  /** Adds the passes through this place that `past` holds, newest first. */
  private findPasses(past: History, horizon: number, width: number, passes: Vote[]): void {
    const topSpeed = this.history?.topSpeed ?? 0;
    const most = this.history ? MOST_PASSES : 1;
    const newest = past.latest;
    const [first, last] = past.replayable(horizon);
    const longestStep = 1.5 * Math.max(topSpeed * SAMPLE_SECONDS, length(stride) / STRIDE);
    for (let sample = last - 1; sample > first + STRIDE && passes.length < most; sample--) {
      const gap = gapTo(past, sample);
      if (gap > WIDEST * width) sample -= Math.floor((gap - WIDEST * width) / longestStep);
      else if (gap < gapTo(past, sample - 1) && gap <= gapTo(past, sample + 1)) {
        const pass = this.replay(past, sample, newest, width);
        if (!pass || (most === 1 && pass.weight < LEAST_SUPPORT)) continue;
        passes.push({ path: pass.path, weight: pass.weight, point: pass.path(horizon, vec3()) });
        sample -= STRIDE;
      }
    }
  }

  /** How the target would go on if it did as in the pass that came nearest at `sample`; nothing if that is too unlike. */
  private replay(
    past: History,
    sample: number,
    newest: number,
    width: number,
  ): { path: Path; weight: number } | undefined {
    const { track } = this;
    const age = this.history?.age ?? 0;
    const isOwn = past === this.history;
    subtract(step, past.position(sample + 1, step), past.position(sample - 1, there));
    const abreast =
      sample +
      clamp((2 * dot(subtract(there, here, past.position(sample, there)), step)) / dot(step, step) || 0, -1, 1);
    const from = past.positionBetween(abreast, newest, vec3());
    const strideThen = subtract(step, from, past.positionBetween(abreast - STRIDE, newest, step));
    const pace = length(stride) / length(strideThen);
    const drift = addScaled(vec3(), stride, strideThen, -pace);
    const offset = subtract(vec3(), from, here);
    const misfit =
      (square(offset.x) + square(offset.y * HEIGHT) + square(offset.z)) / square(width) +
      dot(drift, drift) / (dot(stride, stride) * square(NOTICEABLE.course)) +
      square((pace - 1 / pace) / (isOwn ? NOTICEABLE.pace : NOTICEABLE.paceOfAnother));
    if (!(misfit < square(WIDEST))) return undefined;

    // Another target may simply be faster or slower, where this one tends back to its old pace.
    const rate = isOwn ? 1 + (pace - 1) * KEPT.pace : pace;
    const start = abreast + age * rate;
    const origin = subtract(from, track.position, past.positionBetween(start, newest, there));
    offset.y = 0;
    scale(drift, drift, KEPT.course / (STRIDE * SAMPLE_SECONDS));
    const path: Path = (time, out) => {
      addScaled(out, past.positionBetween(start + (time * rate) / SAMPLE_SECONDS, newest, out), origin, 1);
      addScaled(out, out, offset, time / (time + REJOIN_SECONDS));
      return addScaled(out, out, drift, time / (time + 1));
    };
    return { path, weight: 1 / square(1 + misfit) };
  }
}
