import { distance, dot, subtract, vec3 } from "../../math/vec3.ts";
import { BY_HAND, mainCause, type ShotRecord } from "../../protocol/shot-record.ts";

const VERDICTS: Record<ReturnType<typeof mainCause>, string> = {
  prediction: "Prediction caused it: the target did not go where the gunner expected.",
  laying: "Laying caused it: the shell did not leave from where, when or as the solver said.",
  dispersion: "Dispersion caused it: the gun's own scatter.",
  flight: "Flight caused it: the shell did not follow the arc that was solved.",
  blocked: "Something stopped the shell on its way.",
};

/** Metres that a target may stray during the flight and still count as parked. */
const PARKED = 0.5;

/** Where the point aimed at lay from a moving target, at the time when the shell was due. */
function faultInLead({ actual, plan }: ShotRecord): string {
  const [from, to] = [actual[0], actual[actual.length - 1]];
  const ahead = dot(subtract(vec3(), plan.point, to), subtract(vec3(), to, from)) / (distance(from, to) || 1);
  if (Math.abs(ahead) < Math.SQRT1_2 * distance(plan.point, to)) return "was aimed off the target's course";
  return ahead > 0 ? "led the target too far" : "did not lead the target far enough";
}

/** Why a shot missed, in a sentence. A player makes no forecast, and a parked target goes nowhere. */
export function verdictOn(record: ShotRecord): string {
  const cause = mainCause(record);
  if (cause !== "prediction") return VERDICTS[cause];
  const { actual, predictor } = record;
  const isParked = actual.every((point) => distance(point, actual[0]) < PARKED);
  if (predictor === BY_HAND)
    return `Aim caused it: ${isParked ? "the target stood still, and the shot was not aimed at it" : `the shot ${faultInLead(record)}`}.`;
  return isParked
    ? "Prediction caused it: the target stood still, but the gunner expected it elsewhere."
    : VERDICTS[cause];
}
