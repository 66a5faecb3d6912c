import { distance } from "../../math/vec3.ts";
import { TICKS_PER_SECOND } from "../../protocol/rules.ts";
import { isEnemy } from "../../protocol/scene.ts";
import type { ReplayFrames } from "../../replay/replay-frames.ts";
import { SENTRY_PREDICTORS, type SentryPredictor } from "../sentries/deployment.ts";
import { escapersOf, type Flaw } from "./fight.ts";
import { traceOf } from "./trace.ts";
import { timedShots, tryPredictor } from "./virtual-shots.ts";

/** Seconds between the poses that predictors are shown. */
const STEP = 0.1;
/** The fraction of its shots with which a predictor that suits a road hits, and the fewest shots that tell. */
const SUITS = 0.6;
const LEAST_SHOTS = 5;
/** Of a sentry's traffic, so many are tried. */
const MOST_TRIED = 6;

const DRIVING: Record<SentryPredictor, string> = {
  direct: "stands still",
  linear: "drives straight on",
  turn: "holds a steady curve",
  learned: "weaves",
};

/** The seconds for which a sentry had a tank within its reach. */
function timeInReach(frames: ReplayFrames, sentry: number, tank: number): number {
  const { from = 0, to = -1 } = frames.tanks[tank] ?? {};
  const reach = frames.scene.tanks[sentry].maxRange ?? Infinity;
  let seconds = 0;
  for (let tick = from; tick <= to; tick += TICKS_PER_SECOND)
    if (distance(frames.positionOf(sentry, tick), frames.positionOf(tank, tick)) <= reach) seconds++;
  return seconds;
}

/** The quickest-loading predictor that hits these tanks, or the learner if none does. Nothing if they drove too little. */
function predictorFor(frames: ReplayFrames, traffic: number[]): SentryPredictor | undefined {
  const drives = traffic.map((tank) => {
    const { from = 0, to = 0 } = frames.tanks[tank] ?? {};
    // A hit knocks a tank off its course.
    const hit = frames.events.find(({ event }) => event.kind === "damage" && event.tank === tank);
    return traceOf(frames, tank, STEP, from, hit?.tick ?? to);
  });
  const tried = drives.sort((a, b) => b.poses.length - a.poses.length).slice(0, MOST_TRIED);
  const shots = tried.flatMap((drive) => timedShots(drive, 1)).length;
  if (shots < LEAST_SHOTS) return undefined;
  const hitsWith = (predictor: SentryPredictor): number =>
    tried.flatMap((drive) => tryPredictor([drive], timedShots(drive, 1), predictor)).filter(({ isHit }) => isHit)
      .length;
  return SENTRY_PREDICTORS.find((predictor) => predictor === "learned" || hitsWith(predictor) >= SUITS * shots);
}

/** What was wrong with the sentries, if carriers got past them: their places, or their predictors. */
export function sentryFlaw(frames: ReplayFrames): Flaw | undefined {
  const { scene } = frames;
  const all = [...scene.tanks.keys()];
  const sentries = all.filter((tank) => scene.tanks[tank].sentry && scene.tanks[tank].predictor);
  const escapers = escapersOf(frames);
  // Several players do not place them.
  if (scene.players.length > 1 || sentries.length === 0 || escapers.length === 0) return undefined;

  const traffic = sentries.map((): number[] => []);
  for (const tank of all.filter(
    (tank) => isEnemy(scene, tank) && (scene.tanks[tank].hauls || escapers.includes(tank)),
  )) {
    const times = sentries.map((sentry) => timeInReach(frames, sentry, tank));
    if (Math.max(...times) > 0) traffic[times.indexOf(Math.max(...times))].push(tank);
  }
  const unopposed = escapers.filter((tank) => !traffic.flat().includes(tank)).length;
  if (unopposed >= escapers.length / 2)
    return {
      kind: "sentries",
      finding: `No sentry could reach ${unopposed < escapers.length ? `${unopposed} of the carriers` : "the carriers"} that got through.`,
      advice: "Place each sentry so that its circle covers a road of its own.",
    };

  const faults = sentries.flatMap((sentry, index) => {
    const [has, needs] = [scene.tanks[sentry].predictor as SentryPredictor, predictorFor(frames, traffic[index])];
    if (!needs || has === needs) return [];
    const isTooSimple = SENTRY_PREDICTORS.slice(0, SENTRY_PREDICTORS.indexOf(needs)).includes(has);
    const fault = isTooSimple ? "cannot hit" : "reloads too slowly for";
    return {
      finding: `Sentry ${index + 1}, as ${has.toUpperCase()}, ${fault} traffic that ${DRIVING[needs]}.`,
      cure: `sentry ${index + 1} ${needs.toUpperCase()}`,
    };
  });
  if (faults.length === 0) return undefined;
  return {
    kind: "sentries",
    finding: faults.map(({ finding }) => finding).join(" "),
    advice: `Make ${new Intl.ListFormat("en-GB").format(faults.map(({ cure }) => cure))}.`,
  };
}
