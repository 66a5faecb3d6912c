import { JSONParser, type StackElement } from "@streamparser/json";
import { type Bytes, decodePieces } from "../../io/decode.ts";
import { InputError } from "../../io/error.ts";
import { quoted } from "../options.ts";
import type { LogTable } from "../table.ts";
import { entriesIn, holdsColumns, holdsRows, isContainer, isHeader } from "./json-rows.ts";
import { countLines, LINE_END, linesOf } from "./lines.ts";
import { type Entry, tabulate } from "./records.ts";

/** Python and others write these for numbers, though JSON has no such words. */
const NOT_NUMBERS = /(?<=[:,[]\s{0,99})-?(?:NaN|Infinity)\b/g;
/** A line that is blank, a comment or a Markdown fence. */
const COMMENT = /^\s*(#|\/\/|```|$)/;
const LAST_COMMAS = /,\s*(?=[}\]]|$)/g;

function withNulls(text: string): string {
  return /NaN|Infinity/.test(text) ? text.replace(NOT_NUMBERS, "null") : text;
}

function parseLine(line: string): unknown {
  try {
    return JSON.parse(withNulls(line));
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
  const lines = head.split(LINE_END, 100).filter((line) => !COMMENT.test(line));
  return /^\s*(\{|\[\s*[[{\]])/.test(lines.join("\n")) || isJsonLines(head);
}

function* entriesOfLines(bytes: Bytes): Generator<Entry> {
  const place = { line: 0, step: 0 };
  let names: string[] | undefined;
  for (const text of linesOf(bytes)) {
    place.line++;
    if (COMMENT.test(text)) continue;
    const value = parseLine(text) ?? parseLine(text.replace(LAST_COMMAS, ""));
    if (isHeader(value)) names = value;
    else if (isContainer(value)) yield* entriesIn(value, place, names);
    else yield { line: place.line, list: "", fields: new Map(), fault: `${quoted(text)} is not a row of JSON` };
  }
}

type Level = Pick<StackElement, "key" | "value">;
/** The objects that rows were taken out of, by their path, with the number of fields that each had by then. */
type Outers = Map<string, { object: object; known: number }>;

function fieldsOf(object: object): [string, unknown][] {
  return Object.entries(object).filter(([, value]) => !holdsRows(value));
}

/**
 * Takes the outermost rows that are finished out of a document that is still being parsed, so that it is never whole in
 * memory. They come back inside copies of the objects around them, which are those of the first reading if there was one.
 */
function takeFinished(levels: Level[], outers: Outers): unknown {
  function around(depth: number, rows: object): object {
    const path = JSON.stringify(levels.slice(0, depth).map(({ key }) => key));
    const object = outers.get(path)?.object ?? levels[depth].value ?? {};
    const fields = fieldsOf(object);
    if (!outers.has(path)) outers.set(path, { object, known: fields.length });
    return { ...Object.fromEntries(fields), ...rows };
  }
  for (const [depth, { key, value = [] }] of levels.entries()) {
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
      // One stays, or the object would pass for a row when it ends.
      if (!holdsRows(value[String(key)])) lists.pop();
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

function* entriesOfDocument(bytes: Bytes, outers: Outers): Generator<Entry> {
  const parser = new JSONParser({ separator: "" });
  const place = { line: 0, step: 1 };
  const parts: unknown[] = [];
  let [line, rest, roots, isDue] = [1, "", 0, false];
  let [isNewLine, isComment] = [true, false];
  parser.onValue = ({ value, key, parent, stack }) => {
    if (!parent) {
      parts.push(value);
      [roots, isDue] = [roots + 1, false];
    } else if (isDue && isContainer(value)) {
      parts.push(takeFinished([...stack.slice(1), { key, value: parent }], roots > 0 ? new Map() : outers));
      isDue = false;
    }
  };
  parser.onError = (error) => {
    if (error instanceof InputError) throw error;
    const { message } = error;
    const isCutOff = /ended/i.test(message);
    throw new InputError(`line ${line}: its JSON ${isCutOff ? "breaks off" : "is damaged"} (${message.slice(0, 80)})`);
  };
  function write(text: string): void {
    for (const [index, part] of withNulls(text).split("\n").entries()) {
      if (index > 0) [line, isNewLine] = [line + 1, true];
      if (isNewLine) isComment = COMMENT.test(part) && part.trim() !== "";
      if (!isComment) parser.write(index > 0 ? `\n${part}` : part);
      isNewLine &&= part.trim() === "";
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
  isDue = false;
  write(rest);
  parser.end();
  for (const part of parts) if (isContainer(part)) yield* entriesIn(part, place);
}

export function openJson(bytes: Bytes, head: string): LogTable {
  if (isJsonLines(head)) {
    countLines(bytes, 0);
    return tabulate(() => entriesOfLines(bytes), "line");
  }
  const outers: Outers = new Map();
  const open = (): LogTable => tabulate(() => entriesOfDocument(bytes, outers), "row");
  const table = open();
  // Fields that come after the rows, such as their mover's id, are known only now.
  return [...outers.values()].some(({ object, known }) => fieldsOf(object).length > known) ? open() : table;
}
