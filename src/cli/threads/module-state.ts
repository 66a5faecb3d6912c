import { createRequire, register } from "node:module";
import { extname } from "node:path";

const hasSharedFile = new Int32Array(new SharedArrayBuffer(4));
const globalsAtStart = Object.keys(globalThis).length;
const countCommonJs = (): number => Object.keys(createRequire(import.meta.url).cache).length;
/** Undefined until a module first imports something. */
let commonJsAtStart: number | undefined;

export function beforeImports(): void {
  if (commonJsAtStart !== undefined) return;
  register(`./typescript-hooks${extname(import.meta.url)}`, import.meta.url, { data: hasSharedFile });
  commonJsAtStart = countCommonJs();
}

/** Whether a user's module has used something that this thread cannot load afresh: a global, a package or a CommonJS file. */
export function mayKeepState(): boolean {
  return (
    Object.keys(globalThis).length > globalsAtStart ||
    Atomics.load(hasSharedFile, 0) === 1 ||
    countCommonJs() > (commonJsAtStart ?? Infinity)
  );
}
