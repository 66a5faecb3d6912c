import { type Node, type Options, Parser, type Token, type TokenType, tokTypes } from "acorn";
import { type ModuleSource, moduleFault } from "./fault.ts";

export type Compiled = {
  /** JavaScript, with every line where it was. */
  code: string;
  /** The line of its first import, static or dynamic, if it has one. */
  importLine: number | undefined;
  /** It imports, or reads `import.meta`, so it must run from its own file. */
  needsItsPlace: boolean;
  wasTypeScript: boolean;
};

export const TYPESCRIPT_FILE = /\.[cm]?tsx?$/i;

const SYNTAX: Options = { ecmaVersion: "latest", sourceType: "module", locations: true };

/** Parsing also finds syntax errors, which an engine would report without a line. */
function inspect(code: string, wasTypeScript: boolean): Compiled {
  const tokens: Token[] = [];
  const { body } = Parser.parse(code, { ...SYNTAX, onToken: tokens });
  const uses = (next: TokenType): Token | undefined =>
    tokens.find(({ type }, at) => type === tokTypes._import && tokens[at + 1].type === next);
  const first = body.find((statement) => "source" in statement && statement.source) ?? uses(tokTypes.parenL);
  return {
    code,
    importLine: first?.loc?.start.line,
    needsItsPlace: Boolean(first ?? uses(tokTypes.dot)),
    wasTypeScript,
  };
}

type Statement = Node & { declare?: boolean; declaration?: Statement; body?: Statement | Statement[] };

/** Whether it, or anything that it holds if it is a namespace, would exist at run time. */
function hasValue(statement: Statement): boolean {
  const { type, declare, body = [] } = statement.declaration ?? statement;
  if (declare || type === "TSInterfaceDeclaration" || type === "TSTypeAliasDeclaration") return false;
  return !type.startsWith("TSModule") || [body].flat().some(hasValue);
}

/** Sucrase would drop a namespace with all the code in it. */
function refuseNamespaces(statements: Statement[]): void {
  const namespace = statements.find(
    (each) => (each.declaration ?? each).type === "TSModuleDeclaration" && hasValue(each),
  );
  if (!namespace) return;
  const message = "a namespace that holds code is not supported; use plain declarations or an object";
  throw Object.assign(new SyntaxError(message), { loc: namespace.loc?.start });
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
    refuseNamespaces(Parser.extend(tsPlugin()).parse(text, SYNTAX).body as Statement[]);
    return inspect(transform(text, { transforms: ["typescript"], disableESTransforms: true }).code, true);
  } catch (error) {
    const { message, loc } = error as { message: string; loc?: { line: number } };
    throw moduleFault(name, `SyntaxError: ${message.replace(/ \(\d+:\d+\)$/, "")}`, loc?.line);
  }
}
