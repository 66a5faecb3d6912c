import { counted } from "../../io/plural.ts";
import { distance, dot, length, subtract, vec3 } from "../../math/vec3.ts";
import { HULL_HALF, TICKS_PER_SECOND } from "../../protocol/rules.ts";
import type { MissionStatus } from "../../protocol/status.ts";
import type { Flight, ReplayFrames } from "../../replay/replay-frames.ts";
import { shellAt } from "../../replay/shots.ts";
import { heaviestKind } from "./habits.ts";
import { type Explanation, explainKnockout, type Naming } from "./knockout.ts";
import { type Lead, leadAdvice, playerShots } from "./lead.ts";
import type { Trace } from "./trace.ts";

/** What is known of a lost mission. */
type Loss = { picture: ReplayFrames; status: MissionStatus; shots: Flight[]; lead: Lead | undefined; name: Naming };

/** Metres from a convoy beyond which the player is of little use to it. */
const FAR_FROM_CONVOY = 110;
/** The fraction of shots that makes a way of failing worth a word, and the accuracy below which aim is the trouble. */
const OFTEN = 0.35;
const POOR_AIM = 0.5;

/** Metres by which a shell ended downwind of its target. */
function driftOf(picture: ReplayFrames, flight: Flight): number {
  const { target, shot } = flight.launch;
  const { wind } = picture.scene;
  if (target < 0 || length(wind) === 0) return 0;
  const reached = picture.positionOf(target, flight.tick + shot.time * TICKS_PER_SECOND);
  return dot(subtract(vec3(), shellAt(flight, shot.time), reached), wind) / length(wind);
}

/** What went wrong with the player's shooting, if anything did. */
function shootingAdvice({ picture, status, shots, lead }: Loss): string | undefined {
  if (shots.length === 0) return "You never fired. Point at an enemy, ahead of it if it moves, and fire.";
  const ended = (struck: string[], within: number): number =>
    shots.filter(({ end, launch }) => {
      return end && struck.includes(end.impact.struck) && end.impact.flightTime < within * launch.shot.time;
    }).length;
  const of = `of your ${counted(shots.length, "shot")}`;
  const [shotDown, blocked] = [ended(["shell"], Infinity), ended(["ground", "obstacle"], 0.9)];
  if (shotDown >= OFTEN * shots.length)
    return `Point defence shot down ${shotDown} ${of}. Fire flat, under it, or send more at once than it can stop.`;
  if (blocked >= OFTEN * shots.length)
    return `Cover or the ground stopped ${blocked} ${of}. Move until the sight is clear, or lob over it.`;
  if (status.hits >= POOR_AIM * status.shots) return undefined;
  const { tanks, player } = picture.scene;
  const atFlyers = shots.filter(({ launch }) => tanks[launch.target]?.flying && launch.weapon.look !== "flak").length;
  if (atFlyers >= OFTEN * shots.length && tanks[player].weapons.some(({ look }) => look === "flak"))
    return "Use the flak gun on drones: its shells need only pass near them.";
  const drifted = shots.filter((flight) => driftOf(picture, flight) > HULL_HALF.z).length;
  if (!tanks[player].correctsForWind && drifted >= OFTEN * shots.length)
    return `The wind carried ${drifted} ${of} wide. Your sight does not allow for it, so aim upwind.`;
  if (lead && lead.verdict !== "right") return leadAdvice(lead);
  return `Only ${status.hits} ${of} hit. Get closer, where a shell's flight is shorter.`;
}

/** Of the shots fired while any of some tanks was there to be shot, how many were aimed at one. Nothing if most were. */
function neglectOf({ picture, shots }: Loss, tanks: number[]): string | undefined {
  const chances = shots.filter(({ tick }) => tanks.some((tank) => picture.healthOf(tank, tick) > 0));
  const aimed = chances.filter(({ launch }) => tanks.includes(launch.target)).length;
  return aimed < chances.length / 2 ? `You aimed ${aimed} of ${counted(chances.length, "shot")}` : undefined;
}

function explainConvoyLost(loss: Loss): Explanation {
  const { picture, name } = loss;
  const { tanks, player } = picture.scene;
  const isWard = (tank: number): boolean => tanks[tank].team === tanks[player].team && tank !== player;
  const blows = picture.events.flatMap(({ tick, event }) =>
    event.kind === "damage" && isWard(event.tank) && !tanks[event.tank].sentry ? { tick, ...event } : [],
  );
  const worst = heaviestKind(
    blows,
    ({ by, crushed }) => (by === player ? "you" : crushed ? "Falling cover" : name(by)),
    ({ amount }) => amount,
  );
  if (worst?.kind === "you")
    return {
      cause: "You did most of the damage to it yourself.",
      advice: "Keep your fire, and its bursts, clear of it.",
    };
  const cause = `${worst?.kind ?? "The enemy"} did most of the damage.`;
  const apart = blows.map(({ tick, tank }) =>
    distance(picture.positionOf(player, tick), picture.positionOf(tank, tick)),
  );
  const metres = Math.round(apart.reduce((sum, each) => sum + each, 0) / apart.length);
  if (metres > FAR_FROM_CONVOY)
    return { cause, advice: `You were about ${metres} m away. Drive with the convoy, and fire on what attacks it.` };
  const neglect = neglectOf(
    loss,
    [...new Set(blows.map(({ by }) => by))].filter((tank) => tank !== player),
  );
  if (neglect) return { cause, advice: `${neglect} at its attackers. Deal with them first.` };
  return {
    cause,
    advice: shootingAdvice(loss) ?? "Get ahead of the convoy, and meet its attackers before they are in range.",
  };
}

function explainEscapes(loss: Loss): Explanation {
  const { picture, status } = loss;
  const gotAway = (tank: number): boolean => {
    const last = picture.tanks[tank]?.to ?? Infinity;
    return last < picture.ticks && picture.healthOf(tank, last) > 0;
  };
  const escapers = [...picture.tanks.keys()].filter(gotAway);
  const unhurt = escapers.filter((tank) => picture.healthOf(tank, picture.tanks[tank]?.to ?? 0) === 1).length;
  const state = unhurt === 0 ? "" : unhurt < escapers.length ? `, ${unhurt} of them unhurt` : ", unhurt";
  const cause = `${counted(status.escaped, "tank")} reached the end of the road${state}.`;
  const convoy = [...picture.tanks.keys()].filter((tank) => picture.scene.tanks[tank].hauls || gotAway(tank));
  const neglect = neglectOf(loss, convoy);
  if (neglect) return { cause, advice: `${neglect} at the convoy while it was on the road. Stop it first.` };
  return {
    cause,
    advice: shootingAdvice(loss) ?? "Start sooner, and shoot first at the one nearest the end of the road.",
  };
}

function explainTimeUp(loss: Loss): Explanation {
  const { picture, status, shots } = loss;
  const { tanks, player } = picture.scene;
  const left = status.enemiesLeft === 1 ? "1 enemy was" : `${status.enemiesLeft} enemies were`;
  const isEscort = tanks.some(({ hauls, team }) => hauls && team === tanks[player].team);
  if (isEscort)
    return { cause: "The convoy had not yet arrived.", advice: "Keep its road clear, and stay out of its way." };
  const pace = `You fired only once in ${Math.round(status.time / shots.length)} s. Go after them, and fire whenever you are loaded.`;
  const isSlow = status.time / shots.length > 4;
  return {
    cause: `${left} still left.`,
    advice:
      shootingAdvice(loss) ?? (isSlow ? pace : "Your aim was good. Close in sooner, and use your heaviest weapon."),
  };
}

/** Nothing unless the mission was lost. */
export function explainDefeat(
  picture: ReplayFrames,
  drive: Trace,
  lead: Lead | undefined,
  name: Naming,
): Explanation | undefined {
  const status = picture.statusAt(picture.ticks).mission;
  if (!status?.outcome || status.outcome === "won") return undefined;
  const loss = { picture, status, shots: playerShots(picture), lead, name };
  if (status.outcome === "ward-lost") return explainConvoyLost(loss);
  if (status.outcome === "escaped") return explainEscapes(loss);
  if (status.outcome === "time-up") return explainTimeUp(loss);
  for (const { tick, event } of picture.events)
    if (event.kind === "wreck" && event.tank === picture.scene.player)
      return explainKnockout(picture, drive, event, tick, name);
  return undefined;
}
