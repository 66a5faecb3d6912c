import { distance, length } from "../../math/vec3.ts";
import type { Wreck } from "../../protocol/events.ts";
import { TICK } from "../../protocol/rules.ts";
import type { Flight, ReplayFrames } from "../../replay/replay-frames.ts";
import { HABITS } from "./habits.ts";
import { type Conduct, conductUnder, isForeseen } from "./threats.ts";
import { moveAt, type Trace } from "./trace.ts";

/** Why a mission was lost, and what to do about it. Each is a sentence or two. */
export type Explanation = { cause: string; advice: string };
/** A tank's name as the player knows it. */
export type Naming = (tank: number) => string;

const EXPECTED: Record<string, string> = {
  direct: "to stay where you were",
  linear: "to hold your course and speed",
  turn: "to carry on just as you were",
  learned: "to do what you did before",
  auto: "to keep to your habits",
};
/** Seconds of driving that tell what the player was doing when struck by something other than a shell. */
const LAST_MOMENTS = 2;

function shotAdvice(frames: ReplayFrames, { launch }: Flight, conduct: Conduct, wasForeseen: boolean): string {
  const { weapon, shot, shooter } = launch;
  const isParked = conduct === "parked";
  if (weapon.homes)
    return isParked
      ? "Keep moving: a missile can be dodged only at speed, or stopped by cover."
      : "A missile cannot steer in its last second. Turn hard then, or get behind cover.";
  if (weapon.look === "mortar")
    return isParked
      ? "Move as soon as a red ring appears round you."
      : "The red ring shows where it will land. Steer well clear of it: the burst is as wide as the ring.";
  const { predictor, flying } = frames.scene.tanks[shooter];
  if (conduct === "arc" || conduct === "exposed") return HABITS[conduct].advice;
  if (conduct === "close" || (isParked && weapon.look === "autocannon")) {
    const range = Math.round(distance(shot.start, shot.point));
    const remedy = flying ? "Shoot it down before it gets there" : "Move further off, or behind cover";
    return `At ${range} m its shells are too fast to dodge. ${remedy}.`;
  }
  if (isParked || conduct === "pull-away" || conduct === "reverse") return HABITS[conduct].advice;
  if (!wasForeseen || predictor === "direct")
    return "Drive across a gun's line of fire, not along it, and get well clear of where it aims.";
  const learns = predictor === "learned" || predictor === "auto";
  return learns ? `It has learned that habit. ${HABITS[conduct].advice}` : HABITS[conduct].advice;
}

function explainShot(frames: ReplayFrames, drive: Trace, flight: Flight, name: Naming): Explanation {
  const { player, tanks } = frames.scene;
  const { shooter, target, shot, weapon } = flight.launch;
  if (shooter === player) {
    return {
      cause: `That was your own ${weapon.name}: it burst beside you.`,
      advice: `Its burst reaches ${weapon.splash} m. Keep that far from where it lands, and hold fire while the sight says Blocked.`,
    };
  }
  const conduct = conductUnder(frames, drive, flight);
  if (target !== player) {
    const isAlly = tanks[shooter].team === tanks[player].team;
    return {
      cause: `${isAlly ? "Your own side's " : ""}${name(shooter)} was firing at something else, and you were in the way.`,
      advice: `${conduct === "parked" ? "Move" : "Keep"} out of the line between a gun and its target.`,
    };
  }
  const wasForeseen = isForeseen(frames, flight);
  const expected = EXPECTED[conduct === "parked" ? "direct" : (tanks[shooter].predictor ?? "")] ?? "to be there";
  const { did } = HABITS[conduct];
  const wasHidden = frames.statusAt(flight.tick).hidden.includes(shooter);
  const gunner = wasHidden ? `${name(shooter)}, which you could not see,` : name(shooter);
  const range = Math.round(distance(shot.start, shot.point));
  const caught = { arc: `in its arc, at ${range} m`, exposed: `in the open, at ${range} m`, close: "at close range" };
  const cause = weapon.homes
    ? `${gunner} steered its missile after you, and ${did}.`
    : conduct === "arc" || conduct === "exposed" || conduct === "close"
      ? `${gunner} caught you ${caught[conduct]}.`
      : wasForeseen || conduct === "parked"
        ? `${gunner} expected you ${expected}, and ${did}.`
        : `${gunner} expected you ${expected}. It was wrong, but you did not get clear of its shell.`;
  return { cause, advice: shotAdvice(frames, flight, conduct, wasForeseen) };
}

/** How the player's tank came to be wrecked, on `tick`. */
export function explainKnockout(
  frames: ReplayFrames,
  drive: Trace,
  wreck: Wreck,
  tick: number,
  name: Naming,
): Explanation {
  const { player } = frames.scene;
  const flight = frames.flights.get(wreck.shell);
  if (flight && !wreck.crushed) return explainShot(frames, drive, flight, name);
  const isParked = moveAt(drive, tick * TICK - LAST_MOMENTS, LAST_MOMENTS) === "parked";
  if (wreck.crushed) {
    const byWhom = wreck.by === player ? "your own shell" : wreck.by >= 0 ? name(wreck.by) : "a shell";
    return {
      cause: `You were crushed by falling cover, which ${byWhom} brought down.`,
      advice: `A tower falls away from the shell that breaks it. ${isParked ? "Move out from" : "Do not drive"} behind one that is under fire.`,
    };
  }
  const [own, other] = [player, wreck.by].map((tank) => length(frames.velocityOf(tank, tick - 1)));
  if (!isParked && own > other)
    return { cause: `You rammed ${name(wreck.by)}, and that hurt you too.`, advice: "Ram only with health to spare." };
  return {
    cause: `${name(wreck.by)} rammed you.`,
    advice: isParked
      ? "Move out of the way of a tank that is coming at you."
      : "Steer wide of a tank that is coming at you.",
  };
}
