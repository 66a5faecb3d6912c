import { clamp } from "../../math/scalar.ts";
import { clone, copy, type Vec3, vec3 } from "../../math/vec3.ts";
import { readOutcomes } from "../../tracking/predictors/module-adapter.ts";
import type { Forecast, Path, Predictor, PredictorFactory, Sighting } from "../../tracking/predictors/predictor.ts";
import { attempt, moduleFault, type Origin } from "./fault.ts";

/** Of each kind of thing drawn, the most that are kept: a frame carries them all. */
const MOST_DRAWN = { candidates: 16, marks: 500, lines: 32, points: 200 };
/** Metres or m/s beyond which a number can only be a mistake. */
const FURTHEST = 1e12;

type Copy = { -readonly [Field in keyof Sighting]: Sighting[Field] };

function refresh(own: Copy, { position, velocity, ...seen }: Sighting): void {
  copy(own.position, position);
  copy(own.velocity, velocity);
  for (const field of ["tick", "heading", "turnRate", "speed", "acceleration", "topSpeed"] as const)
    own[field] = seen[field];
}

/** Makes a user's predictor as safe to call as a built-in one: it gets a copy of the sighting, and its answers are checked. */
export function guardPredictor(create: PredictorFactory, origin: Origin): PredictorFactory {
  const { name } = origin;

  function vector(given: Vec3 | undefined, what: string): Vec3 {
    const parts = [given?.x, given?.y, given?.z];
    if (given && parts.every((part) => typeof part === "number" && Math.abs(part) < FURTHEST)) return given;
    const found = given ? `{ x: ${parts[0]}, y: ${parts[1]}, z: ${parts[2]} }` : String(given);
    const wanted = parts.every(Number.isFinite) ? `numbers within ±${FURTHEST.toExponential()}` : "finite numbers";
    throw moduleFault(name, `${what} must be { x, y, z } with ${wanted}, not ${found}`);
  }

  function list<Item>(given: Item[] | undefined, what: keyof typeof MOST_DRAWN): Item[] {
    if (given === undefined || Array.isArray(given)) return given?.slice(0, MOST_DRAWN[what]) ?? [];
    throw moduleFault(name, `a forecast's ${what} must be an array`);
  }

  const fraction = (given: unknown): number => clamp(Number(given) || 0, 0, 1);

  const safe =
    (path: Path): Path =>
    (time, out) =>
      attempt(origin, () => copy(out, vector(path(time, out), "what path(time) returns")));

  function checked(given: Forecast | undefined): Forecast {
    if (typeof given?.path !== "function")
      throw moduleFault(name, "forecast() must return { path }, where path is a function of time");
    return {
      path: safe((time, out) => given.path(time, out)),
      outcomes: attempt(origin, () => readOutcomes(given.outcomes))?.map(({ path, weight }) => ({
        path: safe(path),
        weight,
      })),
      velocity: given.velocity && clone(vector(given.velocity, "a forecast's velocity")),
      confidence: given.confidence === undefined ? undefined : fraction(given.confidence),
      lines: list(given.lines, "lines").map((line) =>
        list(line, "points").map((point) => clone(vector(point, "each point of a line"))),
      ),
      marks: list(given.marks, "marks").map(({ point, weight = 1 }) => ({
        point: clone(vector(point, "a mark's point")),
        weight: fraction(weight),
      })),
      candidates: list(given.candidates, "candidates").map(({ predictor, point, score = null, chosen }) => ({
        predictor: String(predictor).slice(0, 40),
        point: clone(vector(point, "a candidate's point")),
        score: score === null ? null : fraction(score),
        chosen: Boolean(chosen),
      })),
    };
  }

  return (sighting) => {
    const own = { id: sighting.id, position: vec3(), velocity: vec3() } as Copy;
    refresh(own, sighting);
    const predictor: Predictor | undefined = attempt(origin, () => create(own));
    if (typeof predictor?.forecast !== "function")
      throw moduleFault(name, "the default export must return an object with a forecast(horizon) method");
    return {
      observe() {
        refresh(own, sighting);
        attempt(origin, () => predictor.observe?.());
      },
      fired: (arrival) => attempt(origin, () => predictor.fired?.(clone(arrival))),
      forecast: (horizon) => attempt(origin, () => checked(predictor.forecast(horizon))),
    };
  };
}
