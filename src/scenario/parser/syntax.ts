import { type ParseErrorCode, printParseErrorCode, visit } from "jsonc-parser";
import { InputError } from "../../io/error.ts";
import { placeOf } from "./places.ts";
import { scannerText } from "./scanner-text.ts";

const MOST_NESTING = 32;

const SYNTAX_FAULTS: Record<string, string> = {
  InvalidSymbol: "is not JSON; numbers must be plain digits, and names and text need straight double quotes",
  InvalidNumberFormat: "this is not a number that JSON knows",
  PropertyNameExpected: "a name in double quotes is missing",
  ValueExpected: "a value is missing",
  ColonExpected: "a colon is missing",
  CommaExpected: "a comma is missing",
  CloseBraceExpected: "a closing } is missing",
  CloseBracketExpected: "a closing ] is missing",
  EndOfFileExpected: "there is more after the scenario's closing }",
  UnexpectedEndOfComment: "a comment is never closed",
  UnexpectedEndOfString: "a closing quote is missing",
  UnexpectedEndOfNumber: "a number is cut short",
  InvalidEscapeCharacter: "a backslash in text must be doubled",
};

/** Is told a file's content in order. A value inside an object comes after its name. */
export type ContentListener = {
  open(kind: "object" | "list"): void;
  name(name: string): void;
  value(value: unknown): void;
  close(): void;
};

function wordSyntaxFault(error: ParseErrorCode, text: string, start: number, end: number): string {
  const code = printParseErrorCode(error);
  const symbol = code === "InvalidSymbol" ? `${text.slice(start, Math.min(end, start + 20))} ` : "";
  const fault = SYNTAX_FAULTS[code] ?? "this character cannot stand here";
  const cutOff = code !== "EndOfFileExpected" && end >= text.trimEnd().length;
  return `${symbol}${fault}${cutOff ? "; is the file cut off?" : ""}`;
}

/** Reads JSON with comments and trailing commas, up to its first fault. It keeps no tree, which would take gigabytes. */
export function parseSyntax(text: string, source: string, listener: ContentListener): void {
  if (/^[^{[/]/.test(text.trimStart()))
    throw new InputError(`${source}: this is not a scenario, which is JSON and begins with {`);
  const { text: scanned, fileOffset } = scannerText(text);
  const refusal = (offset: number, fault: string): InputError =>
    new InputError(`${placeOf(source, text, fileOffset(offset))}: ${fault}`);
  const stringAt = (offset: number, length: number): string =>
    JSON.parse(text.slice(fileOffset(offset), fileOffset(offset + length)));

  /** For each open bracket, the names given so far. A second value for one would silently replace the first. */
  const names: (Set<string> | undefined)[] = [];
  let repeated: { name: string; offset: number } | undefined;
  let isEmpty = true;
  const open = (kind: "object" | "list", offset: number): void => {
    // The parser recurses.
    if (names.push(undefined) > MOST_NESTING)
      throw refusal(offset, `brackets are nested more than ${MOST_NESTING} deep`);
    isEmpty = false;
    listener.open(kind);
  };
  const close = (): void => {
    names.pop();
    listener.close();
  };
  visit(
    scanned,
    {
      onObjectBegin: (offset) => open("object", offset),
      onArrayBegin: (offset) => open("list", offset),
      onObjectEnd: close,
      onArrayEnd: close,
      onObjectProperty(_, offset, length) {
        const name = stringAt(offset, length);
        const given = names[names.length - 1] ?? new Set();
        if (given.has(name)) repeated ??= { name, offset };
        names[names.length - 1] = given.add(name);
        listener.name(name);
      },
      onLiteralValue(value, offset, length) {
        isEmpty = false;
        listener.value(typeof value === "string" ? stringAt(offset, length) : value);
      },
      onError(error, offset, length) {
        throw refusal(offset, wordSyntaxFault(error, text, fileOffset(offset), fileOffset(offset + length)));
      },
    },
    { allowTrailingComma: true, allowEmptyContent: true },
  );
  if (isEmpty) throw new InputError(`${source}: the file is empty`);
  // Said last, because a missing bracket also makes names seem repeated.
  if (repeated) throw refusal(repeated.offset, `"${repeated.name.slice(0, 60)}" is given twice`);
}
