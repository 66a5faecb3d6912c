import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { InputError } from "./error.ts";

export const MEGABYTE: number = 1024 * 1024;
export const MOST_BYTES: number = 16 * MEGABYTE;

export function checkSize(bytes: number, source: string, most: number = MOST_BYTES): void {
  if (bytes > most) throw new InputError(`${source}: the file is over the limit of ${most / MEGABYTE} MB`);
}

/** Released scenarios may be UTF-16 or Windows-1252 with no byte-order mark, and the library reads only the mark. */
function unmarkedEncoding(bytes: Uint8Array): string {
  if (bytes[0] === 0 || bytes[1] === 0) return bytes[0] === 0 ? "utf-16be" : "utf-16le";
  return new TextEncoder().encode(legacyHookDecode(bytes)).length === bytes.length ? "utf-8" : "windows-1252";
}

/** A file's text, whichever way an editor saved it. */
export function decodeText(bytes: Uint8Array, source: string, most: number = MOST_BYTES): string {
  checkSize(bytes.length, source, most);
  return legacyHookDecode(bytes, unmarkedEncoding(bytes));
}
