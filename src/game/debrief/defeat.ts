import { counted } from "../../io/plural.ts";
import { distance } from "../../math/vec3.ts";
import type { MissionStatus } from "../../protocol/status.ts";
import type { Flight, ReplayFrames } from "../../replay/replay-frames.ts";
import { escapersOf, landedShotsBy, playerHas, shotsBy } from "./fight.ts";
import { OFTEN } from "./flaws.ts";
import { heaviestKind } from "./habits.ts";
import { type Explanation, explainKnockout, type Naming } from "./knockout.ts";
import { type Lead, leadAdvice } from "./lead.ts";
import type { Trace } from "./trace.ts";

/** What is known of a lost mission. `shots` are the player's that landed. */
type Loss = { frames: ReplayFrames; status: MissionStatus; shots: Flight[]; lead: Lead | undefined; name: Naming };

/** Metres from a convoy beyond which the player is of little use to it. */
const FAR_FROM_CONVOY = 110;
/** The accuracy below which aim is the trouble. */
const POOR_AIM = 0.5;

/** What went wrong with the player's shooting, if anything did. */
function shootingAdvice({ frames, status, shots, lead }: Loss): string | undefined {
  if (shotsBy(frames, frames.scene.player).length === 0)
    return "You never fired. Point at an enemy, ahead of it if it moves, and fire.";
  const blocked = shots.filter(({ end, launch }) => {
    return end && ["ground", "obstacle"].includes(end.impact.struck) && end.impact.flightTime < 0.9 * launch.shot.time;
  }).length;
  const of = `of your ${counted(shots.length, "shot")}`;
  const lob = playerHas(frames, "mortar") ? ", or lob over it with the mortar" : "";
  if (blocked > 0 && blocked >= OFTEN * shots.length)
    return `Cover or the ground stopped ${blocked} ${of}. Move until the sight is clear${lob}.`;
  if (status.hits >= POOR_AIM * status.shots) return undefined;
  if (lead && lead.verdict !== "right") return leadAdvice(lead);
  return `${status.hits > 0 ? `Only ${status.hits}` : "None"} ${of} hit. Get closer, where a shell's flight is shorter.`;
}

/** Of the shots fired while any of some tanks was there to be shot, how many were aimed at one. Nothing if most were. */
function neglectOf({ frames }: Loss, tanks: number[]): string | undefined {
  const shots = shotsBy(frames, frames.scene.player);
  const chances = shots.filter(({ tick }) => tanks.some((tank) => frames.healthOf(tank, tick) > 0));
  const aimed = chances.filter(({ launch }) => tanks.includes(launch.target)).length;
  return aimed < chances.length / 2 ? `You aimed ${aimed} of ${counted(chances.length, "shot")}` : undefined;
}

function explainConvoyLost(loss: Loss): Explanation {
  const { frames, name } = loss;
  const { tanks, player, players } = frames.scene;
  const isWard = (tank: number): boolean => tanks[tank].team === tanks[player].team && !players.includes(tank);
  const blows = frames.events.flatMap(({ tick, event }) =>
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
  const apart = blows.map(({ tick, tank }) => distance(frames.positionOf(player, tick), frames.positionOf(tank, tick)));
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
  const { frames, status } = loss;
  const escapers = escapersOf(frames);
  const unhurt = escapers.filter((tank) => frames.healthOf(tank, frames.tanks[tank]?.to ?? 0) === 1).length;
  const state = unhurt === 0 ? "" : unhurt < escapers.length ? `, ${unhurt} of them unhurt` : ", unhurt";
  const cause = `${counted(status.escaped, "tank")} reached the end of the road${state}.`;
  const convoy = [...frames.tanks.keys()].filter((tank) => frames.scene.tanks[tank].hauls || escapers.includes(tank));
  const neglect = neglectOf(loss, convoy);
  if (neglect) return { cause, advice: `${neglect} at the convoy while it was on the road. Stop it first.` };
  return {
    cause,
    advice: shootingAdvice(loss) ?? "Start sooner, and shoot first at the one nearest the end of the road.",
  };
}

function explainTimeUp(loss: Loss): Explanation {
  const { frames, status } = loss;
  const { tanks, player } = frames.scene;
  const left = status.enemiesLeft === 1 ? "1 enemy was" : `${status.enemiesLeft} enemies were`;
  const isEscort = tanks.some(({ hauls, team }) => hauls && team === tanks[player].team);
  if (isEscort)
    return { cause: "The convoy had not yet arrived.", advice: "Keep its road clear, and stay out of its way." };
  const interval = status.time / shotsBy(frames, player).length;
  const pace = `You fired only once in ${Math.round(interval)} s. Go after them, and fire whenever you are loaded.`;
  const heaviest = tanks[player].weapons.length > 1 ? ", and use your heaviest weapon" : "";
  return {
    cause: `${left} still left.`,
    advice: shootingAdvice(loss) ?? (interval > 4 ? pace : `Your aim was good. Close in sooner${heaviest}.`),
  };
}

/** Nothing unless the mission was lost. `drive` is the player's last. */
export function explainDefeat(
  frames: ReplayFrames,
  drive: Trace,
  lead: Lead | undefined,
  name: Naming,
): Explanation | undefined {
  const status = frames.statusAt(frames.ticks).mission;
  if (!status?.outcome || status.outcome === "won") return undefined;
  const loss = { frames, status, shots: landedShotsBy(frames, frames.scene.player), lead, name };
  if (status.outcome === "ward-lost") return explainConvoyLost(loss);
  if (status.outcome === "escaped") return explainEscapes(loss);
  if (status.outcome === "time-up") return explainTimeUp(loss);
  // With several players, only the last of the knockouts was final.
  for (const { tick, event } of frames.events.toReversed())
    if (event.kind === "wreck" && event.tank === frames.scene.player)
      return explainKnockout(frames, drive, event, tick, name);
  return undefined;
}
