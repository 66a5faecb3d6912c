import { type Bytes, decodePieces } from "../../io/decode.ts";
import { InputError } from "../../io/error.ts";
import { checkRows } from "../limits.ts";

/** Characters. A frame of JSON with ten thousand movers fits. */
const LONGEST_LINE = 4_000_000;
export const LINE_END: RegExp = /\r\n?|\n/;

export function* linesOf(bytes: Bytes): Generator<string> {
  let rest = "";
  for (const piece of decodePieces(bytes)) {
    // A carriage return may be the first half of a line's end.
    const held = piece.endsWith("\r") ? "\r" : "";
    const text = rest + (held ? piece.slice(0, -1) : piece);
    const lines = text.split(text.includes("\r") ? LINE_END : "\n");
    rest = lines.pop() + held;
    if (rest.length > LONGEST_LINE) throw new InputError("its lines are too long to be rows of a table");
    for (let at = 0; at < lines.length; at++) yield lines[at];
  }
  yield rest.replace("\r", "");
}

/** The lines that are not empty, after the first few. This is far quicker than reading them, and so is a refusal. */
export function countLines(bytes: Bytes, skipped: number): number {
  let [seen, count] = [0, 0];
  for (const line of linesOf(bytes)) if (++seen > skipped && line !== "") checkRows(++count);
  return count;
}
