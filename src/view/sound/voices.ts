import type { WeaponLook } from "../../protocol/scene.ts";
import { hash01 } from "../hash.ts";

/** One layer of a sound: a tone, or noise through a filter, that glides between two pitches (Hz) as it dies away. */
export type Strand = {
  source: OscillatorType | "rumble" | "hiss";
  from: number;
  to: number;
  seconds: number;
  gain: number;
  delay?: number;
  /** Seconds that it takes to swell. With none it starts with a crack. */
  attack?: number;
  /** Hz: a tone is muffled above this. */
  cutoff?: number;
};
export type Voice = Strand[];

function boom(pitch: number, seconds: number, gain: number): Voice {
  return [
    { source: "sine", from: pitch, to: pitch / 3.5, seconds: seconds * 0.55, gain },
    { source: "rumble", from: pitch * 22, to: pitch, seconds, gain },
  ];
}

/** Stones that fall over some seconds. */
function clatter(stones: number, seconds: number): Voice {
  return Array.from({ length: stones }, (_, stone) => {
    const pitch = 350 + 1100 * hash01(stone, 1);
    const delay = (seconds * (stone + hash01(stone))) / stones;
    return { source: "hiss", from: pitch, to: pitch / 2, seconds: 0.13, gain: 0.7 - (0.4 * stone) / stones, delay };
  });
}

function notes(pitches: number[], apart: number, seconds: number): Voice {
  return pitches.map((pitch, index) => ({
    source: "triangle",
    from: pitch,
    to: pitch,
    seconds,
    gain: 0.2,
    delay: index * apart,
  }));
}

export const LAUNCHES: Record<WeaponLook, Voice> = {
  shell: boom(150, 0.7, 0.7),
  cannon: [...boom(150, 0.7, 0.7), { source: "hiss", from: 3200, to: 900, seconds: 0.09, gain: 0.5 }],
  mortar: [...boom(85, 0.4, 0.6), { source: "sine", from: 330, to: 110, seconds: 0.16, gain: 0.5 }],
  autocannon: boom(240, 0.13, 0.4),
  flak: [...boom(190, 0.3, 0.5), { source: "square", from: 620, to: 240, seconds: 0.07, gain: 0.14 }],
  missile: [...boom(110, 0.3, 0.4), { source: "hiss", from: 500, to: 2600, seconds: 1.6, gain: 0.6 }],
};

export const VOICES = {
  burst: boom(80, 1.1, 0.8),
  bigBurst: boom(58, 1.8, 1),
  patter: boom(300, 0.08, 0.15),
  wreck: [...boom(48, 2.6, 1.1), { source: "hiss", from: 1800, to: 300, seconds: 1.2, gain: 0.3, delay: 0.1 }],
  clang: [
    { source: "square", from: 410, to: 370, seconds: 0.22, gain: 0.12 },
    { source: "triangle", from: 1130, to: 1040, seconds: 0.35, gain: 0.2 },
  ],
  /** The listener's own hull, struck. */
  thud: [...boom(62, 0.5, 0.9), { source: "sawtooth", from: 150, to: 120, seconds: 0.4, gain: 0.25, cutoff: 900 }],
  airBurst: [...boom(135, 0.55, 0.6), { source: "hiss", from: 4200, to: 1500, seconds: 0.14, gain: 0.5 }],
  shotDown: [...boom(210, 0.3, 0.45), { source: "triangle", from: 2600, to: 900, seconds: 0.3, gain: 0.2 }],
  splash: [
    { source: "sine", from: 150, to: 55, seconds: 0.25, gain: 0.5 },
    { source: "hiss", from: 2600, to: 900, seconds: 1.3, gain: 0.6, attack: 0.12 },
  ],
  masonry: [...boom(95, 0.7, 0.7), ...clatter(4, 0.4)],
  collapse: [{ source: "rumble", from: 520, to: 70, seconds: 2.8, gain: 1.3, attack: 0.15 }, ...clatter(11, 1.7)],
  /** A flyer's rotors running down. */
  stall: [{ source: "sawtooth", from: 420, to: 70, seconds: 1.6, gain: 0.22, cutoff: 1400 }],
  upgrade: notes([523, 659, 784, 1047], 0.06, 0.35),
  whistle: [{ source: "sine", from: 2100, to: 750, seconds: 2.2, gain: 0.22 }],
  confirm: notes([1320, 1760], 0.05, 0.14),
  loaded: [
    { source: "hiss", from: 2400, to: 1800, seconds: 0.03, gain: 0.25 },
    { source: "hiss", from: 1300, to: 900, seconds: 0.05, gain: 0.3, delay: 0.07 },
  ],
  wave: notes([294, 392], 0.16, 0.5),
} satisfies Record<string, Voice>;
