import { counted } from "../../io/plural.ts";
import { entryIntoBox } from "../../math/box.ts";
import { addScaled, distance, dot, length, scale, subtract, vec3 } from "../../math/vec3.ts";
import { HULL_HALF, TICKS_PER_SECOND } from "../../protocol/rules.ts";
import { isEnemy } from "../../protocol/scene.ts";
import type { Flight, ReplayFrames } from "../../replay/replay-frames.ts";
import { shellAt } from "../../replay/shots.ts";
import { median } from "../../runner/statistics.ts";
import { type Flaw, landedShotsBy, lastTickOf, playerHas } from "./fight.ts";
import { HABITS, heaviestKind } from "./habits.ts";
import { sentryFlaw } from "./sentries.ts";
import { type IncomingShot, isForeseen } from "./threats.ts";

/** `shots` are the player's, and `threats` are those at the player. */
type Fight = { frames: ReplayFrames; shots: Flight[]; threats: IncomingShot[] };

/** The fraction of shots, of time or of harm that makes a mistake worth a word, and the fewest shots that show one. */
export const OFTEN = 0.35;
const LEAST_SHOTS = 3;
/** Seconds in which the player hurt nobody, after which the fight has stalled. */
const STALL = 30;
/** Metres beyond which an ace has time to dodge, and the fraction of misses from there that shows it was not trapped. */
const ACE = { range: 55, misses: 2 / 3 };
/** Metres up a hull at which a gun stands. */
const GUN_HEIGHT = vec3(0, 1, 0);

const isOften = (some: unknown[], of: unknown[]): boolean => some.length >= Math.max(LEAST_SHOTS, OFTEN * of.length);
const ofYour = (some: unknown[], shots: unknown[]): string => `${some.length} of your ${counted(shots.length, "shot")}`;
const harmOf = (threats: IncomingShot[]): number => threats.reduce((sum, { damage }) => sum + damage, 0);

/** Whether an enemy on the field is behind cover that can break, and none is in the open. */
function isWalledOff(frames: ReplayFrames, tick: number): boolean {
  const { scene } = frames;
  const gunOf = (tank: number) => addScaled(vec3(), frames.positionOf(tank, tick), GUN_HEIGHT, 1);
  const isScreened = (tank: number): boolean =>
    scene.sections.some(({ center, size }, section) => {
      const [from, to] = [scene.player, tank].map((each) => subtract(vec3(), gunOf(each), center));
      return entryIntoBox(from, to, scale(vec3(), size, 0.5)) >= 0 && frames.sectionHealth(section, tick) > 0;
    });
  const enemies = [...scene.tanks.keys()].filter((tank) => isEnemy(scene, tank) && frames.healthOf(tank, tick) > 0);
  return enemies.length > 0 && enemies.every(isScreened);
}

function coverFlaw({ frames, shots }: Fight): Flaw | undefined {
  const { scene, events } = frames;
  const last = lastTickOf(frames);
  // Nor has it stalled while a friend does the work, or the player waits to return.
  const gains = events.filter(
    ({ tick, event }) =>
      tick <= last &&
      (event.kind === "respawn" ||
        ((event.kind === "damage" || event.kind === "collapse") && scene.players.includes(event.by))),
  );
  const since = gains.at(-1)?.tick ?? 0;
  const seconds = Math.round((last - since) / TICKS_PER_SECOND);
  if (
    seconds < STALL ||
    isOften(
      shots.filter(({ tick }) => tick > since),
      shots,
    )
  )
    return undefined;
  const looks = Array.from({ length: STALL }, (_, look) => Math.round(since + ((look + 1) * (last - since)) / STALL));
  if (looks.filter((tick) => isWalledOff(frames, tick)).length < looks.length / 2) return undefined;
  return {
    kind: "cover",
    finding: `For the last ${seconds} s the enemy was behind cover that can break, and you left it standing.`,
    advice: "Fire at the cover even though the sight says Blocked: it will fall.",
  };
}

function defenceFlaw({ frames, shots }: Fight): Flaw | undefined {
  const stopped = shots.filter(({ end }) => end?.impact.struck === "shell");
  if (!isOften(stopped, shots)) return undefined;
  const canPair = playerHas(frames, "mortar") && playerHas(frames, "cannon");
  const canFireFlat = frames.scene.tanks[frames.scene.player].weapons.some(({ look }) => look !== "mortar");
  return {
    kind: "point defence",
    finding: `Point defence shot down ${ofYour(stopped, shots)}.`,
    advice: canFireFlat
      ? `Drive in close and fire flat, under it${canPair ? ", or lob a mortar shell and then fire the cannon, so that both arrive together" : ""}.`
      : "Fire at what is outside its orange ring, or just after it has fired.",
  };
}

function flakFlaw({ frames, shots }: Fight): Flaw | undefined {
  const atFlyers = shots.filter(({ launch }) => frames.scene.tanks[launch.target]?.flying);
  const wasted = atFlyers.filter(({ launch, end }) => launch.weapon.look !== "flak" && end?.impact.miss);
  if (!playerHas(frames, "flak") || !isOften(wasted, shots)) return undefined;
  return {
    kind: "flak",
    finding: `${ofYour(wasted, shots)} missed a drone, with a gun that must hit it.`,
    advice: "Use the flak gun on drones: its shells need only pass near them.",
  };
}

function aceFlaw({ frames, shots }: Fight): Flaw | undefined {
  const long = shots.filter(
    ({ launch: { target, shot } }) => frames.scene.tanks[target]?.ace && distance(shot.start, shot.point) > ACE.range,
  );
  const dodged = long.filter(({ end }) => end?.impact.miss);
  if (!isOften(dodged, shots) || dodged.length < ACE.misses * long.length) return undefined;
  return {
    kind: "aces",
    finding: `${ofYour(dodged, shots)} missed an ace that had time and room to dodge.`,
    advice: "Close to 45 m, or wait until it runs at a wall or an edge, and aim where it must stop.",
  };
}

/** Metres by which a shell ended downwind of its target. */
function driftOf(frames: ReplayFrames, flight: Flight): number {
  const { target, shot } = flight.launch;
  const { wind } = frames.scene;
  const reached = frames.positionOf(target, flight.tick + shot.time * TICKS_PER_SECOND);
  return dot(subtract(vec3(), shellAt(flight, shot.time), reached), wind) / length(wind);
}

function windFlaw({ frames, shots }: Fight): Flaw | undefined {
  const { tanks, player, wind } = frames.scene;
  if (tanks[player].correctsForWind || length(wind) === 0) return undefined;
  const drifts = shots.filter(({ launch }) => launch.target >= 0).map((flight) => driftOf(frames, flight));
  const wide = drifts.filter((drift) => drift > HULL_HALF.z);
  // Shots that are merely wild fall upwind as often.
  if (!isOften(wide, shots) || median(drifts) < HULL_HALF.z) return undefined;
  return {
    kind: "wind",
    finding: `The wind carried ${ofYour(wide, shots)} wide, by about ${Math.round(median(wide))} m.`,
    advice: "Your sight does not allow for it, so aim that far upwind.",
  };
}

/** In fog: fighting within the enemy's own sight, or leaving its spotter to see for it. */
function spotterFlaw({ frames, shots, threats }: Fight): Flaw | undefined {
  const { scene } = frames;
  const { visibility, tanks, player } = scene;
  if (visibility === null) return undefined;
  const hasSpotter = (tick: number, isTheirs: boolean): boolean =>
    tanks.some(({ spots }, tank) => spots > 0 && isEnemy(scene, tank) === isTheirs && frames.healthOf(tank, tick) > 0);
  const near = shots.filter(({ tick, launch: { target } }) => {
    const range = distance(frames.positionOf(player, tick), frames.positionOf(target, tick));
    return target >= 0 && range <= visibility && hasSpotter(tick, false);
  });
  if (isOften(near, shots) && near.length > shots.length / 2 && harmOf(threats) > 0)
    return {
      kind: "spotters",
      finding: `You fired ${ofYour(near, shots)} from within ${Math.round(visibility)} m, where the enemy can see you.`,
      advice: "Keep your distance and fire at what your spotter finds, and destroy their spotters first.",
    };
  const spotted = threats.filter(
    ({ flight: { tick, launch } }) =>
      hasSpotter(tick, true) && distance(launch.shot.start, frames.positionOf(player, tick)) > visibility,
  );
  const finding = harmFinding({ frames, shots, threats }, spotted, "Guns that saw you only through a spotter");
  return finding ? { kind: "spotters", finding, advice: "Destroy their spotters first." } : undefined;
}

/** Nothing unless these shots did most of the harm, and cost half of the player's armour or, in a win, all of it. */
function harmFinding({ frames, threats }: Fight, some: IncomingShot[], subject: string): string | undefined {
  const armour = frames.statusAt(0).mission?.fullHealth ?? Infinity;
  const isWon = frames.statusAt(frames.ticks).mission?.outcome === "won";
  const [harm, all] = [harmOf(some), harmOf(threats)];
  if (some.filter(({ damage }) => damage > 0).length < 2 || harm < Math.max(isWon ? armour : armour / 2, all / 2))
    return undefined;
  return `${subject} cost you ${Math.floor(harm)} armour.`;
}

function arcFlaw(fight: Fight): Flaw | undefined {
  const inArcs = fight.threats.filter(({ conduct }) => conduct === "arc");
  const finding = harmFinding(fight, inArcs, "Driving through casemates' arcs");
  return finding ? { kind: "arcs", finding, advice: HABITS.arc.advice } : undefined;
}

function habitFlaw(fight: Fight): Flaw | undefined {
  const { tanks } = fight.frames.scene;
  const learned = fight.threats.filter(
    ({ flight, conduct }) =>
      ["learned", "auto"].includes(tanks[flight.launch.shooter].predictor ?? "") &&
      isForeseen(fight.frames, flight) &&
      !["parked", "close", "exposed", "arc"].includes(conduct),
  );
  const habit = heaviestKind(
    learned,
    ({ conduct }) => conduct,
    ({ damage }) => damage,
  );
  const finding = habit && harmFinding(fight, learned, "Gunners that learn your habits");
  if (!habit || !finding) return undefined;
  return {
    kind: "habit",
    finding: `${finding} Your worst was ${HABITS[habit.kind].name.toLowerCase()}.`,
    advice: `Never repeat yourself. ${HABITS[habit.kind].advice}`,
  };
}

/** The first that the attempt shows. What kept the player from hurting the enemy comes before what hurt the player. */
export function flawOf(frames: ReplayFrames, threats: IncomingShot[]): Flaw | undefined {
  const fight = { frames, threats, shots: landedShotsBy(frames, frames.scene.player) };
  const outcome = frames.statusAt(frames.ticks).mission?.outcome;
  const ofAttack = [() => sentryFlaw(frames), defenceFlaw, flakFlaw, windFlaw, aceFlaw, coverFlaw, spotterFlaw];
  // Armour is not what a lost convoy, an escape or the clock came down to.
  const ofDefence = outcome && outcome !== "won" && outcome !== "wrecked" ? [] : [arcFlaw, habitFlaw];
  for (const find of [...ofAttack, ...ofDefence]) {
    const flaw = find(fight);
    if (flaw) return flaw;
  }
  return undefined;
}
