import { createScanner, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { InputError } from "./error.ts";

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

/** `source:line:column`, as editors and terminals link it. */
export function placeOf(source: string, text: string, offset: number): string {
  const lines = text.slice(0, offset).split(/\r\n|\r|\n/);
  return `${source}:${lines.length}:${lines[lines.length - 1].length + 1}`;
}

/** The parser recurses, so depth is checked before it runs. */
function checkNesting(text: string, source: string): void {
  const scanner = createScanner(text, true);
  let depth = 0;
  while (scanner.getPosition() < text.length) {
    scanner.scan();
    const first = text[scanner.getTokenOffset()];
    if (first === "}" || first === "]") depth = Math.max(0, depth - 1);
    if ((first === "{" || first === "[") && ++depth > MOST_NESTING) {
      throw new InputError(
        `${placeOf(source, text, scanner.getTokenOffset())}: brackets are nested more than ${MOST_NESTING} deep`,
      );
    }
  }
}

/** A second value for one name would silently replace the first. */
function findRepeatedName(node: Node): Node | undefined {
  const names = new Set<string>();
  for (const child of node.children ?? []) {
    const name = node.type === "object" ? child.children?.[0] : undefined;
    if (name && names.has(name.value)) return name;
    if (name) names.add(name.value);
    const inner = findRepeatedName(child);
    if (inner) return inner;
  }
  return undefined;
}

/** Text copied from a web page is often indented with no-break spaces. Those inside quotes are the user's own. */
function withPlainSpaces(text: string): string {
  return text.replace(/"(?:[^"\\\n]|\\.){0,5000}"|\u00a0/g, (found) => (found.length === 1 ? " " : found));
}

/** JSON with comments and trailing commas, as a tree that knows where each value stands. */
export function parseSyntax(text: string, source: string): Node {
  checkNesting(text, source);
  if (/^\s*[^\s{[/]/.test(text))
    throw new InputError(`${source}: this is not a scenario, which is JSON and begins with {`);
  const errors: ParseError[] = [];
  const tree = parseTree(withPlainSpaces(text), errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (errors.length > 0) {
    const [{ error, offset, length }] = errors;
    const code = printParseErrorCode(error);
    const symbol = code === "InvalidSymbol" ? `${text.slice(offset, offset + Math.min(length, 20))} ` : "";
    const fault = SYNTAX_FAULTS[code] ?? "this character cannot stand here";
    const cutOff = code !== "EndOfFileExpected" && offset + length >= text.trimEnd().length;
    throw new InputError(
      `${placeOf(source, text, offset)}: ${symbol}${fault}${cutOff ? "; is the file cut off?" : ""}`,
    );
  }
  if (!tree) throw new InputError(`${source}: the file is empty`);
  const repeated = findRepeatedName(tree);
  if (repeated) throw new InputError(`${placeOf(source, text, repeated.offset)}: "${repeated.value}" is given twice`);
  return tree;
}
