import { JSONParser, type StackElement } from "@streamparser/json";
import { type Bytes, decodePieces } from "../../io/decode.ts";
import { InputError } from "../../io/error.ts";
import { quoted } from "../options.ts";
import type { Table } from "../table.ts";
import { entriesIn, holdsColumns, holdsRows, isContainer, isHeader } from "./json-rows.ts";
import { countLines, LINE_END, linesOf } from "./lines.ts";
import { type Entry, tabulate } from "./records.ts";

/** Python and others write these for numbers, though JSON has no such words. */
const NOT_NUMBERS = /(?<=[:,[]\s{0,99})-?(?:NaN|Infinity)\b/g;
const COMMENT = /^\s*(#|\/\/|$)/;

function parseLine(line: string): unknown {
  try {
    return JSON.parse(/NaN|Infinity/.test(line) ? line.replace(NOT_NUMBERS, "null") : line);
  } catch {
    return undefined;
  }
}

/** Whether most of the first lines are each a whole value. */
function isJsonLines(head: string): boolean {
  const lines = head.split(LINE_END, 100).filter((line) => !COMMENT.test(line));
  return lines.length > 1 && lines.filter((line) => isContainer(parseLine(line))).length > lines.length / 2;
}

export function isJson(head: string): boolean {
  return /^\s*(\{|\[\s*[[{\]])/.test(head) || isJsonLines(head);
}

function* entriesOfLines(bytes: Bytes): Generator<Entry> {
  const place = { line: 0, step: 0 };
  let names: string[] | undefined;
  for (const text of linesOf(bytes)) {
    place.line++;
    if (COMMENT.test(text)) continue;
    const value = parseLine(text);
    if (isHeader(value)) names = value;
    else if (isContainer(value)) yield* entriesIn(value, place, names);
    else yield { line: place.line, list: "", fields: new Map(), fault: `${quoted(text)} is not a row of JSON` };
  }
}

type Level = Pick<StackElement, "key" | "value">;

/**
 * Takes the outermost rows that are finished out of a document that is still being parsed, so that it is never whole in
 * memory. They come back inside copies of the objects around them. `finished` has those from an earlier reading, with any
 * fields that come after the rows.
 */
function takeFinished(levels: Level[], finished: Map<string, object>): unknown {
  for (const [depth, { key, value = [] }] of levels.entries()) {
    const around = (level: number, rows: object): object => {
      const path = JSON.stringify(levels.slice(0, level).map((each) => each.key));
      if (!finished.has(path)) finished.set(path, levels[level].value ?? {});
      return {
        ...Object.fromEntries(Object.entries(finished.get(path) ?? {}).filter(([, v]) => !holdsRows(v))),
        ...rows,
      };
    };
    let part: object;
    if (Array.isArray(value)) {
      if (value.length < 2 || !holdsRows(value)) continue;
      const rows = value.splice(0, value.length - 1);
      // The rows to come need their header too.
      if (isHeader(rows[0])) value.unshift(rows[0]);
      part = rows;
    } else if (holdsColumns(value)) break;
    else {
      const lists = Object.entries(value).filter(([name, each]) => name !== key && holdsRows(each));
      if (lists.length === 0) continue;
      for (const [name] of lists) delete value[name];
      part = around(depth, Object.fromEntries(lists));
    }
    for (let level = depth - 1; level >= 0; level--)
      part = Array.isArray(levels[level].value) ? [part] : around(level, { [String(levels[level].key)]: part });
    return part;
  }
  return undefined;
}

function* entriesOfDocument(bytes: Bytes, finished: Map<string, object>): Generator<Entry> {
  const parser = new JSONParser({ separator: "" });
  const place = { line: 0, step: 1 };
  const parts: unknown[] = [];
  let [line, rest, roots, isDue] = [1, "", 0, false];
  parser.onValue = ({ value, key, parent, stack }) => {
    if (!parent) {
      parts.push(value);
      [roots, isDue] = [roots + 1, false];
    } else if (isDue && isContainer(value)) {
      parts.push(takeFinished([...stack.slice(1), { key, value: parent }], roots > 0 ? new Map() : finished));
      isDue = false;
    }
  };
  parser.onError = ({ message }) => {
    const isCutOff = /ended/i.test(message);
    throw new InputError(`line ${line}: its JSON ${isCutOff ? "breaks off" : "is damaged"} (${message.slice(0, 80)})`);
  };
  function write(text: string): void {
    for (const [index, part] of text
      .replace(NOT_NUMBERS, "null")
      .split(/(?=\n)/)
      .entries()) {
      if (index > 0 || part.startsWith("\n")) line++;
      parser.write(part);
    }
  }
  for (const piece of decodePieces(bytes)) {
    // The last comma waits for what follows it, which may be half a NaN.
    const text = rest + piece;
    const end = text.includes(",", 1) ? text.lastIndexOf(",") : text.length;
    write(text.slice(0, end));
    [rest, isDue] = [text.slice(end), true];
    for (const part of parts.splice(0)) if (isContainer(part)) yield* entriesIn(part, place);
  }
  write(rest);
  parser.end();
  for (const part of parts) if (isContainer(part)) yield* entriesIn(part, place);
}

export function openJson(bytes: Bytes, head: string): Table {
  if (!isJsonLines(head)) {
    const finished = new Map<string, object>();
    return tabulate(() => entriesOfDocument(bytes, finished), "row");
  }
  countLines(bytes, 0);
  return tabulate(() => entriesOfLines(bytes), "line");
}
