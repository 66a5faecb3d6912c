import { distance, vec3 } from "../../math/vec3.ts";
import { positionAt } from "../flight/trajectory.ts";
import { notNegative, readVector, reject } from "../validate.ts";
import type { DiagnosedShot, Diagnosis } from "./diagnosis.ts";
import { rounded } from "./figures.ts";
import { flightFault, unknown } from "./flight-fault.ts";
import { FEWEST_SAMPLES, freeFlight } from "./free-flight.ts";
import { predictionFault } from "./prediction-fault.ts";
import { readSamples, type Sample } from "./samples.ts";

export type { Diagnosis, Sample };

/** The fraction of the flight's length within which a point is taken as met, since a target's size is not known. */
const NEAR_ENOUGH = 0.0025;

/** A checked copy, of plain vectors. */
function readShot(shot: DiagnosedShot): DiagnosedShot {
  const read = { ...shot };
  for (const name of ["gravity", "drag", "integratorStep"] as const) notNegative(shot[name], `shot.${name}`);
  for (const name of ["linearDamping", "thrust", "barrelLength"] as const) notNegative(shot[name] ?? 0, `shot.${name}`);
  for (const name of ["start", "velocity", "point", "wind"] as const)
    read[name] = readVector(vec3(), shot[name], `shot.${name}`);
  for (const name of ["down", "inheritedVelocity"] as const)
    if (shot[name]) read[name] = readVector(vec3(), shot[name], `shot.${name}`);
  return read;
}

/**
 * Why a shell missed, from samples of its real flight, timed from the shot. With the target's samples too, it also tells
 * a target that was not where it was expected.
 */
export function diagnose(
  shot: DiagnosedShot,
  samples: readonly Sample[],
  targetSamples?: readonly Sample[],
): Diagnosis {
  if (!shot?.ok) reject("shot.ok", "true", shot?.ok);
  const shell = readSamples(samples, "samples");
  const target = targetSamples === undefined ? undefined : readSamples(targetSamples, "targetSamples");
  if (notNegative(shot.time, "shot.time") === 0)
    return unknown("The shot arrives at once, so it has no flight to judge.");
  const plan = readShot(shot);
  const [halfway, end] = [positionAt(plan, plan.time / 2), positionAt(plan, plan.time)];
  const reach = distance(plan.start, halfway) + distance(halfway, end);
  if (!(reach > 0 && reach < Infinity)) return unknown("The shot has no flight to judge.");

  const flight = freeFlight(plan, shell, reach);
  if (flight.length < FEWEST_SAMPLES)
    return unknown(`Too few samples: it takes ${FEWEST_SAMPLES} of the shell in flight, not ${flight.length}.`);
  const { fault, noise } = flightFault(plan, flight, reach);
  const found = fault ?? (target && predictionFault(plan, target, NEAR_ENOUGH * reach, noise));
  if (found) return found;
  const scatter = distance(end, plan.point);
  const message =
    scatter > NEAR_ENOUGH * reach
      ? `The shell flew as it was fired, which was ${rounded(scatter, 3)} wide of shot.point. That comes of dispersion, or of firing before the barrel is laid.`
      : `The shell flew as planned${target ? ", and the target was at shot.point" : ""}.`;
  return { cause: "none", message, fix: {} };
}
