import { SaxesParser } from "saxes";
import { type Bytes, decodePieces } from "../../io/decode.ts";
import { InputError } from "../../io/error.ts";
import type { LogTable } from "../table.ts";
import { type Entry, tabulate } from "./records.ts";

/** Points of tracks, of routes, and lone ones. */
const POINTS = ["trkpt", "rtept", "wpt"];
const FIELDS = new Map([
  ["time", "time"],
  ["ele", "ele (m)"],
]);

const localName = (name: string): string => name.slice(name.indexOf(":") + 1).toLowerCase();

function* pointsOf(bytes: Bytes): Generator<Entry> {
  const parser = new SaxesParser();
  const [path, points]: [string[], Entry[]] = [[], []];
  let point: Entry | undefined;
  let [text, tracks, name] = ["", 0, ""];
  parser.on("error", ({ message }) => {
    throw new InputError(`line ${parser.line + blankLines}: its XML is damaged: ${message.replace(/^[\d:]+ /, "")}`);
  });
  parser.on("opentag", (tag) => {
    const element = localName(tag.name);
    if (path.push(element) === 1 && element !== "gpx")
      throw new InputError("this is XML, but not GPX; save the track as GPX or CSV");
    text = "";
    if (element === "trk" || element === "rte") [tracks, name] = [tracks + 1, ""];
    if (!POINTS.includes(element)) return;
    const { lat = "", lon = "" } = tag.attributes;
    const fields = new Map([
      ["time", ""],
      ["lat (deg)", lat],
      ["lon (deg)", lon],
    ]);
    // Two tracks may have one name.
    if (element !== "wpt") fields.set(element === "trkpt" ? "track id" : "route id", `${tracks} ${name}`.trim());
    point = { line: parser.line + blankLines, list: element, fields };
  });
  for (const event of ["text", "cdata"] as const) parser.on(event, (more) => (text += more));
  parser.on("closetag", () => {
    const [element = "", parent = ""] = [path.pop(), path.at(-1)];
    const field = FIELDS.get(element);
    if (point && element === point.list) points.push(point);
    else if (field && parent === point?.list) point.fields.set(field, text.trim());
    else if (element === "fix" && parent === point?.list && text.trim() === "none") point.fields.set("lat (deg)", "");
    else if (element === "name" && (parent === "trk" || parent === "rte")) name = text.trim();
  });

  // XML allows nothing before its declaration, but a pasted file often has a blank line there.
  let [blankLines, isFirst] = [0, true];
  for (const piece of decodePieces(bytes)) {
    const blank = isFirst ? piece.slice(0, piece.search(/\S/)) : "";
    blankLines += blank.split("\n").length - 1;
    isFirst = false;
    parser.write(piece.slice(blank.length));
    yield* points.splice(0);
  }
  parser.close();
}

export function openGpx(bytes: Bytes): LogTable {
  return tabulate(() => pointsOf(bytes), "line");
}
