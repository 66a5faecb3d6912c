import { InputError } from "./error.ts";

export const MOST_BYTES: number = 16 * 1024 * 1024;

export function checkSize(bytes: number, source: string): void {
  if (bytes > MOST_BYTES) throw new InputError(`${source}: the file is over the limit of 16 MB`);
}

function encodingOf([first, second]: Uint8Array): string {
  // A scenario starts with an ASCII character, so UTF-16 without its mark shows by a zero byte.
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || first === 0) return "utf-16be";
  return "utf-8";
}

/** A file's text, whichever way an editor saved it. */
export function decodeText(bytes: Uint8Array, source: string): string {
  checkSize(bytes.length, source);
  const encoding = encodingOf(bytes);
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    if (encoding !== "utf-8") throw new InputError(`${source}: the file is not text, or is cut off`);
    return new TextDecoder("windows-1252").decode(bytes);
  }
}
