import { InputError } from "../io/error.ts";

/** Seconds in each. */
export const TIME_UNITS = { s: 1, ms: 1e-3, us: 1e-6, ns: 1e-9, min: 60, h: 3600, days: 86_400 };
/** Metres in each. */
export const LENGTH_UNITS = { m: 1, cm: 0.01, mm: 0.001, km: 1000, ft: 0.3048, in: 0.0254, yd: 0.9144 };
/** Degrees in each. In "ddmm", as NMEA writes it, the hundreds are degrees and the rest is minutes. */
export const ANGLE_UNITS = {
  deg: 1,
  rad: 180 / Math.PI,
  arcmin: 1 / 60,
  ddmm: 1,
  e7: 1e-7,
  semicircles: 180 / 2_147_483_648,
};
export const UP_AXES = ["y", "z", "x", "-y", "-z", "-x"] as const;
export const DECIMAL_MARKS = ["point", "comma"] as const;
export const DATE_ORDERS = ["dmy", "mdy"] as const;

export type TimeUnit = keyof typeof TIME_UNITS;
export type LengthUnit = keyof typeof LENGTH_UNITS;
export type AngleUnit = keyof typeof ANGLE_UNITS;

/** What a user can say about a file. Each overrides what the file says, and is the flag of the same name. */
export type ReadOptions = {
  /** Roles in the file's order, as "t,_,x,y", or by name or number, as "t=stamp,id=2". */
  columns?: string;
  timeUnit?: TimeUnit;
  /** The time column counts frames, at this many a second. */
  fps?: number;
  /** A number is the metres in one unit. */
  unit?: LengthUnit | AngleUnit | number;
  up?: (typeof UP_AXES)[number];
  dates?: (typeof DATE_ORDERS)[number];
  decimal?: (typeof DECIMAL_MARKS)[number];
  /** Seconds between samples beyond which the motion is unknown. */
  maxGap?: number;
  /** Ignore heights. */
  flat?: boolean;
};

function flagOf(option: keyof ReadOptions): string {
  return `--${option.replace(/[A-Z]/, (letter) => `-${letter.toLowerCase()}`)}`;
}

/** A file that could be read in more than one way, and the option that settles it. */
export class Ambiguity extends InputError {
  constructor(
    readonly reason: string,
    readonly option: keyof ReadOptions,
    /** What to give the option. */
    readonly advice: string,
  ) {
    super(`${reason}. Give ${flagOf(option)} ${advice}.`);
  }
}

/** A file's text, short enough for a message. */
export function quoted(text: string): string {
  const plain = text.trim().replace(/\p{Cc}/gu, " ");
  return `"${plain.length > 40 ? `${plain.slice(0, 40)}…` : plain}"`;
}
