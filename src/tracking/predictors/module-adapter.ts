import { notNegative, reject } from "../../ballistics/validate.ts";
import { clone, copy, lerp, vec3 } from "../../math/vec3.ts";
import { SAME_TIME, type Track } from "../track.ts";
import { type Model, type ModelFactory, withPaths } from "./model.ts";
import type { Forecast, Outcome, PredictorFactory, Sighting } from "./predictor.ts";

/** A module counts time in ticks, and is promised one `observe` for each. */
const TICKS_PER_SECOND = 60;
/** The most ticks that are made up for after a gap in the observations. */
const LONGEST_GAP = 600;
/** While it is in use, its forecast is renewed this often, in ticks, so that an overlay need never call it. */
const RENEWAL = 6;
/** Ticks after a gunner last asked for which it counts as in use. */
const IN_USE = 180;

const MOST_OUTCOMES = 1000;

const SCALARS = ["heading", "turnRate", "speed", "acceleration", "topSpeed"] as const;

type Motion = { -readonly [Field in keyof Omit<Sighting, "tick" | "id">]: Sighting[Field] };

function motionOf({ position, velocity, heading, turnRate, speed, acceleration, topSpeed }: Track): Motion {
  return { position: clone(position), velocity: clone(velocity), heading, turnRate, speed, acceleration, topSpeed };
}

/** Checks a module's outcomes. Without any weight there are none. */
export function readOutcomes(outcomes: Outcome[] | undefined): Outcome[] | undefined {
  if (outcomes === undefined) return undefined;
  if (!(Array.isArray(outcomes) && outcomes.length <= MOST_OUTCOMES))
    reject(
      "A forecast's outcomes",
      `an array of up to ${MOST_OUTCOMES}`,
      Array.isArray(outcomes) ? outcomes.length : outcomes,
    );
  for (const outcome of outcomes) {
    if (typeof outcome?.path !== "function") reject("An outcome's path", "a function of time", outcome?.path);
    notNegative(outcome.weight, "An outcome's weight");
  }
  return outcomes.some(({ weight }) => weight > 0) ? outcomes : undefined;
}

function runModule(create: PredictorFactory, track: Track): Model {
  // Its ticks fall on the first observation, and so on every one in a game that runs at 60 Hz.
  const firstTick = Math.round(track.time * TICKS_PER_SECOND);
  const startTime = track.time;
  const timeOf = (tick: number): number => startTime + (tick - firstTick) / TICKS_PER_SECOND;
  let tick = firstTick - 1;
  let before = { time: -Infinity, ...motionOf(track) };
  // The module has a copy of its own, so nothing that it writes there reaches the track.
  const sighting = { id: track.id, tick: firstTick, ...motionOf(track) };
  const predictor = create(sighting);
  let latest: { forecast: Forecast; tick: number } | undefined;
  let asked = { horizon: 0, tick: -Infinity };

  function renew(): void {
    const forecast = predictor.forecast(asked.horizon);
    latest = {
      forecast: forecast.outcomes ? { ...forecast, outcomes: readOutcomes(forecast.outcomes) } : forecast,
      tick,
    };
  }

  return {
    ignoresPull: true,
    observe() {
      const lastTick = firstTick + Math.floor((track.time - startTime + SAME_TIME) * TICKS_PER_SECOND);
      for (tick = Math.max(tick, lastTick - LONGEST_GAP); tick < lastTick; ) {
        sighting.tick = ++tick;
        const early = track.time - timeOf(tick);
        const back = early > SAME_TIME ? early / (track.time - before.time) : 0;
        lerp(sighting.position, track.position, before.position, back);
        lerp(sighting.velocity, track.velocity, before.velocity, back);
        for (const field of SCALARS) sighting[field] = track[field] + (before[field] - track[field]) * back;
        predictor.observe?.();
      }
      before = { time: track.time, ...motionOf(track) };
      if (latest && tick >= latest.tick + RENEWAL && tick < asked.tick + IN_USE) renew();
    },
    nextDue: () => timeOf(tick + 1),
    asked(horizon) {
      asked = { horizon: horizon + Math.max(0, track.time - timeOf(tick)), tick };
      renew();
    },
    fired: (arrival) => predictor.fired?.(clone(arrival)),
    forecast() {
      const position = copy(vec3(), track.position);
      if (!latest) return { path: (_, out) => copy(out, position) };
      const { forecast } = latest;
      const age = track.time - timeOf(latest.tick);
      return age < SAME_TIME ? forecast : withPaths(forecast, (path) => (time, out) => path(time + age, out));
    },
  };
}

const adapters = /* @__PURE__ */ new WeakMap<PredictorFactory, ModelFactory>();

/** Runs a predictor of API version 1 at any frame rate, by filling in the ticks between observations. */
export function adaptModule(create: PredictorFactory): ModelFactory {
  // The same adapter each time, so that gunners with the same module share its predictors.
  const adapter = adapters.get(create) ?? ((track: Track) => runModule(create, track));
  adapters.set(create, adapter);
  return adapter;
}
