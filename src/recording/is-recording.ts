import { decodeText } from "../io/decode.ts";
import { readName } from "./names.ts";
import { timeRank } from "./roles.ts";

export const RECORDING_FILE: RegExp = /\.(csv|tsv|tab|txt|dat|log|tum|vbo|nmea|gpx|json|jsonl|ndjson)$/i;
/** Bytes that are enough to tell a recording from other files. */
export const RECORDING_HEAD = 65_536;

const POSITION = /^(x|lat|latitude|latlng|east|easting|p|pos|position|loc|location|coords|coordinates|translation)$/;
const ROWS_OF_NUMBERS = /\d"?\s*\]\s*,?\s*\[[^[\]{}]*,[^[\]{}]*,[^[\]{}]*\d/;

/**
 * Whether a file is a recording, by its name and its first `RECORDING_HEAD` bytes. Scenarios and reports are JSON too, and
 * may be saved as `.txt`. So JSON counts only if it has times and positions, or rows of numbers.
 */
export function isRecording(name: string, head: Uint8Array): boolean {
  if (!RECORDING_FILE.test(name)) return false;
  if (/\.(jsonl|ndjson)$/i.test(name)) return true;
  const text = decodeText(head, name).replace(/^[ \t]*\/\/.*/gm, "");
  if (!/^\s*(\{|\[\s*[[{]|\/\*)/.test(text)) return !/\.json$/i.test(name);
  const keys = [...text.matchAll(/"([^"\\\n]{1,60})"\s*:/g)].map(([, key]) => key);
  const has = (...some: string[]): boolean => some.some((key) => keys.includes(key));
  const names = [...new Set(keys)].map((key) => ({ key, ...readName(key) }));
  const times = names.filter((each) => timeRank(each) !== undefined);
  // A game's log may have tanks or a world too, but it has a time again and again, and sets up no gunner.
  const isLog = times.some(({ key }) => keys.indexOf(key) < keys.lastIndexOf(key)) && !has("gunner");
  const isScenario = has("tanks", "world") && !isLog;
  if (isScenario || has("pathLength")) return false;
  const isPlaced = names.some(({ words }) => words.some((word) => POSITION.test(word)));
  return (times.length > 0 && isPlaced) || ROWS_OF_NUMBERS.test(text);
}
