import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import detect from "charset-detector";
import { InputError } from "./error.ts";

export const MEGABYTE: number = 1024 * 1024;
export const MOST_BYTES: number = 16 * MEGABYTE;

export function checkSize(bytes: number, source: string, most: number = MOST_BYTES): void {
  if (bytes > most) throw new InputError(`${source}: the file is over the limit of ${most / MEGABYTE} MB`);
}

/** UTF-8, and UTF-16 each way round. The others guess from a language's letters, and a table of numbers misleads them. */
const UNICODE = detect.DEFAULT_CS_RECOGNIZERS.slice(0, 3);
/** The detector's confidence in an encoding when the bytes say nothing for it. */
const NO_EVIDENCE = 10;

/** A file's text, whichever way an editor saved it. What is not Unicode is Windows-1252, as on the web. */
export function decodeText(bytes: Uint8Array, source: string, most: number = MOST_BYTES): string {
  checkSize(bytes.length, source, most);
  const match = detect(bytes, UNICODE).find(({ confidence }) => confidence > NO_EVIDENCE);
  return legacyHookDecode(bytes, match?.charsetName ?? "windows-1252");
}
