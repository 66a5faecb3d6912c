import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding-lite.js";
import detect from "charset-detector";
import { InputError } from "./error.ts";

export const MEGABYTE: number = 1024 * 1024;
export const MOST_BYTES: number = 16 * MEGABYTE;

/** A `Uint8Array`, or a file that is read a part at a time. */
export type Bytes = { length: number; subarray(from: number, to: number): Uint8Array };

export function checkSize(bytes: number, source: string, most: number = MOST_BYTES): void {
  if (bytes > most) throw new InputError(`${source}: the file is over the limit of ${most / MEGABYTE} MB`);
}

/** UTF-8, and UTF-16 each way round. The others guess from a language's letters, and a table of numbers misleads them. */
const UNICODE = detect.DEFAULT_CS_RECOGNIZERS.slice(0, 3);
/** The detector's confidence in an encoding when the bytes say nothing for it. */
const NO_EVIDENCE = 10;
/** Bytes that are decoded at a time. */
const PIECE = 65_536;

/** Whichever way an editor saved them. What is not Unicode is Windows-1252, as on the web. */
function decoderFor(bytes: Uint8Array): InstanceType<typeof TextDecoder> {
  const match = detect(bytes, UNICODE).find(({ confidence }) => confidence > NO_EVIDENCE);
  return new TextDecoder(getBOMEncoding(bytes) ?? match?.charsetName ?? "windows-1252");
}

export function decodeText(bytes: Uint8Array, source: string, most: number = MOST_BYTES): string {
  checkSize(bytes.length, source, most);
  return decoderFor(bytes).decode(bytes);
}

/** The text of a file that may be too large to hold. */
export function* decodePieces(bytes: Bytes): Generator<string> {
  const decoder = decoderFor(bytes.subarray(0, MEGABYTE));
  for (let at = 0; at < bytes.length; at += PIECE)
    yield decoder.decode(bytes.subarray(at, at + PIECE), { stream: at + PIECE < bytes.length });
}
