import type { AngleUnit, LengthUnit, TimeUnit } from "./options.ts";

export function wordSet(words: string): Set<string> {
  return new Set(words.split(/\s+/));
}

function spellings<Unit extends string>(table: Record<Unit, string>): Map<string, Unit> {
  const units = Object.keys(table) as Unit[];
  return new Map(units.flatMap((unit) => table[unit].split(" ").map((word) => [word, unit] as const)));
}

export const TIME_WORDS: Map<string, TimeUnit | "frames"> = spellings({
  s: "s sec secs second seconds",
  ms: "ms msec msecs millis millisec millisecond milliseconds",
  us: "us μs usec usecs micros microsec microsecond microseconds",
  ns: "ns nsec nsecs nanos nanosec nanosecond nanoseconds",
  min: "min mins minute minutes",
  h: "h hr hrs hour hours",
  days: "d day days",
  frames: "frame frames tick ticks step steps",
});

export const LENGTH_WORDS: Map<string, LengthUnit> = spellings({
  m: "m meter meters metre metres",
  cm: "cm uu centimeter centimeters centimetre centimetres",
  mm: "mm millimeter millimeters millimetre millimetres",
  km: "km kilometer kilometers kilometre kilometres",
  ft: "ft foot feet",
  in: "in inch inches",
  yd: "yd yds yard yards",
});

export const ANGLE_WORDS: Map<string, AngleUnit> = spellings({
  deg: "deg ° degree degrees dd",
  rad: "rad radian radians",
  arcmin: "arcmin",
  ddmm: "ddmm",
  e7: "e7",
  semicircles: "semicircles",
});

/** Lengths that say nothing of metres. */
const SCREEN_WORDS = wordSet("px pix pixel pixels % percent norm normalized normalised");

/** A column's name, taken apart: "PosX (cm)" has the words pos and x, and the unit cm. */
export type Name = { words: string[]; unit: string };

/** An axis or an id that is run together with another word. */
const GLUED =
  /^(p|t|world|(?:pos|coord|loc)[a-z]*|[a-z]*(?:pos|position|location))([xyz])$|^([xyz])(pos|position|loc|coord|coordinate)$|^([a-z]{3,})(?<!val|gr|centro|hum|rap)(id)$/;

export function isUnit(word: string): boolean {
  return TIME_WORDS.has(word) || LENGTH_WORDS.has(word) || ANGLE_WORDS.has(word) || SCREEN_WORDS.has(word);
}

export function tidyUnit(text: string): string {
  return text
    .normalize("NFKC")
    .replace(/[()[\]]/g, "")
    .trim()
    .toLowerCase();
}

export function readName(text: string): Name {
  const plain = text.normalize("NFKC").trim();
  const [suffix = "", inBrackets, afterSlash] = /[([]([^()[\]]*)[)\]]$|\/ ?(\p{L}+)$/u.exec(plain) ?? [];
  const stated = tidyUnit(inBrackets ?? afterSlash ?? "");
  // In pose/x and pos[0] the ending is no unit.
  const axis = inBrackets === undefined ? undefined : "xyz"[Number(inBrackets || Number.NaN)];
  const hasUnit = inBrackets === undefined ? isUnit(stated) : !axis && !/^[xyz]$/.test(stated);
  const stem = hasUnit || axis ? `${plain.slice(0, -suffix.length)} ${axis ?? ""}` : plain;
  const words = stem
    .replace(/(\p{Ll}|\d)(\p{Lu})|(\p{Lu})(\p{Lu}\p{Ll}{2})/gu, "$1$3 $2$4")
    .toLowerCase()
    .split(/[^\p{L}\p{N}]+/u)
    .flatMap((word) => GLUED.exec(word)?.slice(1) ?? /^([xyz])(\d+)$/.exec(word)?.slice(1) ?? word)
    .filter(Boolean);
  if (hasUnit) return { words, unit: stated };
  const last = words.at(-1) ?? "";
  const endsInUnit = words.length > 1 && isUnit(last) && TIME_WORDS.get(last) !== "frames";
  return endsInUnit ? { words: words.slice(0, -1), unit: last } : { words, unit: "" };
}
