import { type JSONPath, visit } from "jsonc-parser";
import { scannerText } from "./scanner-text.ts";

const LINE_FEED = 10;
const CARRIAGE_RETURN = 13;

/** `source:line:column`, as editors and terminals link it. */
export function placeOf(source: string, text: string, offset: number): string {
  let line = 1;
  let lineStart = 0;
  for (let at = 0; at < offset; at++) {
    const code = text.charCodeAt(at);
    if (code !== LINE_FEED && code !== CARRIAGE_RETURN) continue;
    if (code === CARRIAGE_RETURN || text.charCodeAt(at - 1) !== CARRIAGE_RETURN) line++;
    lineStart = at + 1;
  }
  return `${source}:${line}:${offset - lineStart + 1}`;
}

/** Where each field stands in a file of sound syntax; for a missing one, where its nearest parent does. */
export function offsetsOf(text: string, fields: PropertyKey[][]): number[] {
  const { text: scanned, fileOffset } = scannerText(text);
  const offsets = fields.map(() => 0);
  /** Parents come before their children, so the last offset noted for a field is the nearest. */
  const note = (path: JSONPath, offset: number | undefined): boolean => {
    let leadsToField = false;
    for (let index = 0; index < fields.length; index++) {
      if (!startsWith(fields[index], path)) continue;
      leadsToField = true;
      if (offset !== undefined) offsets[index] = fileOffset(offset);
    }
    return leadsToField;
  };
  // A named value stands where its name does. Giving false skips what is inside a bracket.
  const onValue = (offset: number, path: JSONPath): boolean =>
    note(path, typeof path.at(-1) === "string" ? undefined : offset);
  visit(
    scanned,
    {
      onObjectBegin: (offset, _length, _line, _column, path) => onValue(offset, path()),
      onArrayBegin: (offset, _length, _line, _column, path) => onValue(offset, path()),
      // The skipping ends only if these are given.
      onObjectEnd: () => {},
      onArrayEnd: () => {},
      onLiteralValue: (_value, offset, _length, _line, _column, path) => onValue(offset, path()),
      onObjectProperty: (_name, offset, length, _line, _column, path) =>
        note([...path(), JSON.parse(text.slice(fileOffset(offset), fileOffset(offset + length)))], offset),
    },
    { allowTrailingComma: true },
  );
  return offsets;
}

function startsWith(field: PropertyKey[], path: JSONPath): boolean {
  // From the end, where the paths of a long list's entries differ.
  for (let step = path.length - 1; step >= 0; step--) if (field[step] !== path[step]) return false;
  return true;
}
