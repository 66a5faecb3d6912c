import { hash01 } from "../hash.ts";
import type { Voice } from "./voices.ts";

/** Seconds of a sixteenth note, at 108 beats a minute. */
export const STEP: number = 60 / 108 / 4;
const BAR = 16;

/** The intensities at which the music turns from calm to tension, and from that to its climax. */
const TENSION = 0.3;
const CLIMAX = 0.7;

/** Semitones above the tonic. */
const MINOR = [0, 2, 3, 5, 7, 8, 10];
const MAJOR = [0, 2, 4, 5, 7, 9, 11];
/** The scale degree of each bar's chord. None is the minor scale's diminished second. */
const PROGRESSIONS = [
  [0, 5, 2, 6],
  [0, 3, 5, 4],
  [0, 6, 5, 6],
  [0, 2, 3, 5],
];
/** The steps of a bar on which the tune has a note. */
const RHYTHMS = [
  [0, 6, 8, 12],
  [0, 3, 6, 12],
  [0, 4, 10, 12, 14],
  [0, 8, 11, 14],
];

/** Hz for a degree of a scale, where 0 is the tonic in the bass and 7 an octave above. The seed chooses the key. */
function pitchOf(seed: number, degree: number, scale = MINOR): number {
  const octave = Math.floor(degree / 7);
  return 65.41 * 2 ** (octave + (scale[degree - 7 * octave] + Math.floor(5 * hash01(seed))) / 12);
}

const tone = (source: OscillatorType, pitch: number, steps: number, gain: number, more = {}): Voice => [
  { source, from: pitch, to: pitch, seconds: steps * STEP, gain, ...more },
];
/** Two saws a little apart, as a section of players is. */
const section = (pitch: number, steps: number, gain: number, attack: number, cutoff: number): Voice =>
  [0.997, 1.003].flatMap((detune) => tone("sawtooth", pitch * detune, steps, gain, { attack, cutoff }));
const strings = (pitch: number, steps: number): Voice => section(pitch, steps, 0.03, 0.8, 750);
const brass = (pitch: number, steps: number): Voice => section(pitch, steps, 0.075, 0.04, 1900);
const bell = (pitch: number): Voice => [...tone("sine", pitch, 14, 0.13), ...tone("sine", 3 * pitch, 4, 0.025)];
const drum = (pitch: number, gain: number): Voice => [
  { source: "sine", from: pitch, to: pitch / 2.6, seconds: 0.4, gain },
];
const rattle = (pitch: number, seconds: number, gain: number): Voice => [
  { source: "hiss", from: pitch, to: 0.8 * pitch, seconds, gain },
];

/** A bar's tune as degrees above its chord's root, by step. Strong beats keep to the chord. */
function tuneOf(seed: number, bar: number): Map<number, number> {
  // A phrase says one bar three times, over different chords, and then answers it. Every eight bars it is a new one.
  const motif = 2 * Math.floor(bar / 8) + Number(bar % 4 === 3);
  const rhythm = RHYTHMS[Math.floor(RHYTHMS.length * hash01(seed, motif, 1))];
  let degree = 2;
  return new Map(
    rhythm.map((beat) => {
      const luck = hash01(seed, motif, 2 + beat);
      degree = beat % 4 === 0 ? 2 * Math.floor(3 * luck) : degree + (luck < 0.5 ? -1 : 1);
      return [beat, degree];
    }),
  );
}

/** What starts on one step of a fight's music. Layers join as `intensity` rises from 0 to 1. */
export function fightMusic(seed: number, step: number, intensity: number): Voice {
  const [bar, beat] = [Math.floor(step / BAR), step % BAR];
  const root = PROGRESSIONS[Math.floor(PROGRESSIONS.length * hash01(seed, Math.floor(bar / 8), 9))][bar % 4];
  // High roots drop an octave, so that the parts move by small steps.
  const pitch = (degree: number): number => pitchOf(seed, (root > 3 ? root - 7 : root) + degree);
  const tune = tuneOf(seed, bar).get(beat);
  const parts: Voice[] = [];
  if (beat === 0) parts.push(...[7, 11, 16].map((degree) => strings(pitch(degree), 1.5 * BAR)));
  if (intensity < CLIMAX && tune !== undefined && (intensity >= TENSION || beat % 4 === 0))
    parts.push(bell(pitch(21 + tune)));
  if (intensity >= TENSION) {
    if (beat % 2 === 0) parts.push(tone("sawtooth", pitch(beat === 14 ? 4 : 0), 3, 0.34 * intensity, { cutoff: 420 }));
    if (beat === 0 || beat === 10) parts.push(drum(120, 0.55 * intensity));
    if (beat % 4 === 2) parts.push(rattle(7000, 0.05, 0.1));
  }
  if (intensity >= (TENSION + CLIMAX) / 2)
    parts.push(tone("square", pitch([14, 18, 21, 18][beat % 4]), 1.4, 0.06 * intensity, { cutoff: 1700 }));
  if (intensity >= CLIMAX) {
    if (tune !== undefined) parts.push(brass(pitch(14 + tune), 4));
    if (beat === 4 || beat === 12 || (bar % 4 === 3 && beat > 12)) parts.push(rattle(1900, 0.17, 0.5), drum(230, 0.15));
    if (beat === 6 || beat === 8) parts.push(drum(140, 0.4));
    if (beat === 0 && bar % 4 === 0) parts.push(rattle(5200, 1.6, 0.2));
  }
  return parts.flat();
}

/** Each chord as its step, its root's degree, the tune's degree, and its length in steps. */
const ENDINGS = {
  victory: [
    [0, 0, 4, 2],
    [2, 0, 4, 2],
    [4, 0, 7, 4],
    [8, 3, 5, 4],
    [12, 4, 8, 4],
    [16, 0, 9, 26],
  ],
  defeat: [
    [0, 0, 4, 8],
    [6, -2, 2, 8],
    [12, -4, 0, 8],
    [18, -3, -1, 8],
    [26, 0, 0, 30],
  ],
};
export type Ending = keyof typeof ENDINGS;

/** What starts on one step of the music that closes a fight: a fanfare in the major key, or a lament. */
export function endingMusic(seed: number, step: number, ending: Ending): Voice {
  const chord = ENDINGS[ending].find(([at]) => at === step);
  if (!chord) return [];
  const [, root, tune, steps] = chord;
  const pitch = (degree: number): number => pitchOf(seed, degree, ending === "victory" ? MAJOR : MINOR);
  const triad = [7, 9, 11].map((degree) => pitch(root + degree));
  return ending === "victory"
    ? [
        ...brass(pitch(14 + tune), steps),
        ...triad.flatMap((note) => section(note, steps, 0.04, 0.04, 1400)),
        ...drum(130, 0.35),
        ...bell(pitch(21 + tune)),
      ]
    : [...section(pitch(14 + tune), steps, 0.05, 0.25, 800), ...triad.flatMap((note) => strings(note / 2, steps + 4))];
}
