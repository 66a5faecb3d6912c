import type { Path } from "../../../ballistics/options.ts";
import { log } from "../../../math/elementary.ts";
import { clamp } from "../../../math/scalar.ts";
import { type Vec3, vec3 } from "../../../math/vec3.ts";
import type { Dossier } from "./dossier.ts";
import { COURSE, NEIGHBOUR, PLACE, RECENT, SIGNS, TILT } from "./signs.ts";
import { TRAITS } from "./situation.ts";
import { mapTilts, readTilt } from "./tilts.ts";
import type { Escape, Wave } from "./wave.ts";

/** Guesses from the likest moments, and from the latest real shells, which is the short memory. */
const NEIGHBOURS = 120;
const RECENTS = 40;
/** Logged waves that all of a kind's targets may search between them, and the least that each may. */
const SEARCH = { all: 262_144, least: 512 };
/** Until about this many waves are logged, there is little to go by but the course. */
const FEW_WAVES = 50;
/** Guesses spread evenly across the line of fire. They are what is left to aim by when nothing else has been right. */
const RANDOM = 24;
/** A mean speed this many top speeds below its present one needs a reversal that is harder than most hulls can make. */
const HARD_REVERSAL = 1.2;
/** Successive multiples of this have fractions that never repeat, and never bunch. */
const GOLDEN = 0.6180339887;

/** Where each guess meets the wave, and a row of signs for each. The first guess is the course. */
export type Guesses = { ends: Vec3[]; lasts: Vec3[]; signs: Float32Array };

/** What a predictor that knows nothing of shells expects, and the fraction of its recent shots that hit. */
export type Course = { path: Path; score: number };

/** Lists what a target of that `radius` may do on a wave: hold its course, repeat a like moment or a recent one, or anything. */
export function guess(
  wave: Wave,
  traits: number[],
  { path, score }: Course,
  dossier: Dossier,
  radius: number,
): Guesses {
  const { log: waveLog, arena, opened } = dossier.kind;
  const depth = Math.max(SEARCH.all / opened, SEARCH.least);
  const weights = dossier.belief.weights.slice(NEIGHBOUR + 1);
  const neighbours = waveLog.nearest(traits, dossier.owner, weights, NEIGHBOURS, depth);
  const recent = dossier.volleys.slice(0, RECENTS);
  const signs = new Float32Array((1 + neighbours.length + recent.length + RANDOM) * SIGNS);
  const guesses: Guesses = { ends: [], lasts: [], signs };
  const maps = mapTilts(dossier, traits);
  const pace = traits[TRAITS.indexOf("pace")];

  /** Gives the start of the guess's row. */
  function add({ mean, last }: Escape): number {
    const end = wave.endOf(mean, vec3());
    const at = guesses.ends.length * SIGNS;
    const factor = clamp(mean.x, -1, 1);
    guesses.ends.push(end);
    guesses.lasts.push(last);
    signs[at + PLACE] = factor;
    signs[at + PLACE + 1] = factor * factor;
    signs[at + PLACE + 2] = factor * pace;
    signs[at + PLACE + 3] = clamp(4 * (pace - factor - HARD_REVERSAL), 0, 2);
    signs[at + PLACE + 4] = Math.min(arena.excess(end) / radius, 3);
    for (let tilt = 0; tilt < maps.length; tilt++) signs[at + TILT + tilt] = readTilt(maps[tilt], mean.x);
    return at;
  }

  function addPast(part: number, past: Escape & { traits: ArrayLike<number> }, flaws: number[]): void {
    let at = add(past) + part;
    signs[at++] = 1;
    for (let trait = 0; trait < traits.length; trait++) signs[at++] = -Math.abs(past.traits[trait] - traits[trait]);
    for (const flaw of flaws) signs[at++] = -flaw;
  }

  const end = path(wave.flight, vec3());
  for (let round = 0; round < 2; round++) path(wave.secondsTo(end), end);
  const mean = wave.meanTo(end, vec3());
  signs.set([1, log((score + 0.05) / (1.05 - score)), 1 / (1 + waveLog.added / FEW_WAVES)], COURSE);
  guesses.ends.push(end);
  guesses.lasts.push(mean);
  for (const match of neighbours) addPast(NEIGHBOUR, match, match.flaws);
  for (const [age, volley] of recent.entries()) {
    const [mean, last] = [volley.mean, volley.last].map((each) => wave.align(each, volley.heading));
    addPast(RECENT, { mean, last, traits: volley.traits }, [log(1 + age), Number(volley.hit)]);
  }
  // These change only with each shot, and so hold still while the turret turns.
  const { shots } = dossier;
  for (let index = 0; index < RANDOM; index++) {
    const turn = (shots + index) * GOLDEN;
    // Its climb and its retreat are borrowed, since most targets use far less of those than they could.
    const { y, z } = neighbours[(shots + 7 * index) % neighbours.length]?.mean ?? mean;
    const spread = vec3(2 * (turn - Math.floor(turn)) - 1, y, z);
    add({ mean: spread, last: spread });
  }
  return guesses;
}
