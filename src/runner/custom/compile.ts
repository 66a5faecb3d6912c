import { parse } from "acorn";
import type { InputError } from "../../io/error.ts";
import { type ModuleSource, moduleFault } from "./fault.ts";

/** A module as JavaScript, with every line where it was. `importLine` is that of its first import, if it has one. */
export type Compiled = { code: string; importLine: number | undefined; wasTypeScript: boolean };

/** What both parsers throw. */
type ParseError = { message: string; pos?: number; loc?: { line: number } };

export const TYPESCRIPT_FILE = /\.[cm]?tsx?$/i;

function syntaxFault(name: string, { message, loc }: ParseError): InputError {
  return moduleFault(name, `SyntaxError: ${message.replace(/ \(\d+:\d+\)$/, "")}`, loc?.line);
}

/** Parsing also finds syntax errors, which an engine would report without a line. */
function inspect(code: string, wasTypeScript: boolean): Compiled {
  const { body } = parse(code, { ecmaVersion: "latest", sourceType: "module", locations: true });
  const importLine = body.find((statement) => "source" in statement && statement.source)?.loc?.start.line;
  return { code, importLine, wasTypeScript };
}

/** Sucrase reports an error inside an arrow function at the arrow. The editor's parser knows where it really is. */
async function located(text: string, error: ParseError): Promise<ParseError> {
  if (!error.message.startsWith("Unexpected token, expected")) return error;
  const { parser } = await import("@lezer/javascript");
  const node = parser.configure({ dialect: "ts" }).parse(text).cursor();
  while (node.next()) {
    if (!node.type.isError || node.to < (error.pos ?? 0)) continue;
    const line = text.slice(0, node.from).split("\n").length;
    return line > (error.loc?.line ?? 0) ? { message: "Unexpected token", loc: { line } } : error;
  }
  return error;
}

/** A module is TypeScript if its name says so, or if it is not JavaScript. Types are removed, and not checked. */
export async function compile({ name, text }: ModuleSource): Promise<Compiled> {
  let asJavaScript: ParseError | undefined;
  try {
    if (!TYPESCRIPT_FILE.test(name)) return inspect(text, false);
  } catch (error) {
    asJavaScript = error as ParseError;
  }
  // Fetched only by those who need it.
  const { transform } = await import("sucrase");
  try {
    return inspect(transform(text, { transforms: ["typescript"], disableESTransforms: true }).code, true);
  } catch (error) {
    // It is neither. The reading that got further is the one that the writer meant.
    const lineOf = ({ loc }: ParseError): number => loc?.line ?? 0;
    const asTypeScript = await located(text, error as ParseError);
    throw syntaxFault(name, asJavaScript && lineOf(asJavaScript) >= lineOf(asTypeScript) ? asJavaScript : asTypeScript);
  }
}
