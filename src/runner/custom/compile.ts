import { type Options, Parser } from "acorn";
import { type ModuleSource, moduleFault } from "./fault.ts";

/** A module as JavaScript, with every line where it was. `importLine` is that of its first import, if it has one. */
export type Compiled = { code: string; importLine: number | undefined; wasTypeScript: boolean };

export const TYPESCRIPT_FILE = /\.[cm]?tsx?$/i;

const SYNTAX: Options = { ecmaVersion: "latest", sourceType: "module", locations: true };

/** Parsing also finds syntax errors, which an engine would report without a line. */
function inspect(code: string, wasTypeScript: boolean): Compiled {
  const { body } = Parser.parse(code, SYNTAX);
  const importLine = body.find((statement) => "source" in statement && statement.source)?.loc?.start.line;
  return { code, importLine, wasTypeScript };
}

/** A module is TypeScript if its name says so, or if it is not JavaScript. Types are removed, and not checked. */
export async function compile({ name, text }: ModuleSource): Promise<Compiled> {
  try {
    if (!TYPESCRIPT_FILE.test(name)) return inspect(text, false);
  } catch {
    // TypeScript's grammar holds JavaScript's, so a real error is found again below.
  }
  // Fetched only by those who need them.
  const [{ tsPlugin }, { transform }] = await Promise.all([import("@sveltejs/acorn-typescript"), import("sucrase")]);
  try {
    Parser.extend(tsPlugin()).parse(text, SYNTAX);
    return inspect(transform(text, { transforms: ["typescript"], disableESTransforms: true }).code, true);
  } catch (error) {
    const { message, loc } = error as { message: string; loc?: { line: number } };
    throw moduleFault(name, `SyntaxError: ${message.replace(/ \(\d+:\d+\)$/, "")}`, loc?.line);
  }
}
