import { type Bytes, decodePieces } from "../../io/decode.ts";
import { InputError } from "../../io/error.ts";
import type { LogTable } from "../table.ts";
import { openDelimited } from "./delimited.ts";
import { openGpx } from "./gpx.ts";
import { isJson, openJson } from "./json.ts";
import { isNmea, openNmea } from "./nmea.ts";

/** Characters that are looked at to find a file's format and layout. */
const HEAD = 1_000_000;

/** The format is told by the content, since standard input has no name and a `.log` or a `.txt` may be anything. */
export function openTable(bytes: Bytes): LogTable {
  let head = "";
  for (const piece of decodePieces(bytes)) {
    head += piece;
    if (head.length >= HEAD) break;
  }
  if (head.trim() === "") throw new InputError("the file is empty");
  if (head.startsWith("PK\x03\x04")) throw new InputError("this is a workbook or an archive; save the table as CSV");
  // A receiver may mix binary messages with its sentences.
  if (isNmea(head)) return openNmea(bytes, head);
  if (head.slice(0, 1000).split(/[^\P{Cc}\s]/u).length > 20) throw new InputError("the file is not text");
  if (/^\s*<[?!a-z]/i.test(head)) return openGpx(bytes);
  return isJson(head) ? openJson(bytes, head) : openDelimited(bytes, head);
}
