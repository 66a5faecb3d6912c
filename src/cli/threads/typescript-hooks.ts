// Node's module hooks for a user's module that imports others. They leave alone every address without the module's tag.
import { existsSync, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { type InitializeHook, isBuiltin, type LoadHook, type ResolveHook } from "node:module";
import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import { decodeText } from "../../io/decode.ts";
import { compile, TYPESCRIPT_FILE } from "../../runner/custom/compile.ts";

const tagOf = (url = ""): string | undefined => /^file:.*(\?deflection=\d+)$/.exec(url)?.[1];

/** The files that a module's own files import. The module itself is whatever else has the tag. */
const imported = new Set<string>();

/** Set once a module has imported a file that gets no tag, such as a package's, and which Node loads only once. */
let hasSharedFile: Int32Array;

export const initialize: InitializeHook<Int32Array> = (flag) => {
  hasSharedFile = flag;
};

/** A neighbour inherits the tag, and may be named as TypeScript allows: `./part.js` or `./part` for `./part.ts`. */
export const resolve: ResolveHook = async (specifier, context, next) => {
  const tag = tagOf(context.parentURL);
  if (tagOf(specifier)) return { url: specifier, shortCircuit: true };
  if (!tag) return next(specifier, context);
  if (!/^\.\.?\//.test(specifier)) {
    if (!isBuiltin(specifier)) Atomics.store(hasSharedFile, 0, 1);
    return next(specifier, context);
  }
  const file = [specifier, specifier.replace(/\.(m?)js$/, ".$1ts"), `${specifier}.ts`, `${specifier}/index.ts`]
    .map((name) => new URL(name, context.parentURL))
    .find((url) => existsSync(url) && statSync(url).isFile());
  if (!file) throw new Error(`it imports ${specifier}, and there is no such file`);
  imported.add(file.href + tag);
  return { url: file.href + tag, shortCircuit: true };
};

export const load: LoadHook = async (url, context, next) => {
  if (!tagOf(url)) return next(url, context);
  const path = fileURLToPath(url);
  if (imported.has(url) && !TYPESCRIPT_FILE.test(path)) return next(url, context);
  const name = basename(path);
  const { code } = await compile({ name, text: decodeText(await readFile(path), name) });
  return { format: "module", source: code, shortCircuit: true };
};
