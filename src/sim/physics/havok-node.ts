import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";

let compiled: Promise<WebAssembly.Module> | undefined;

export function compileHavokInNode(): Promise<WebAssembly.Module> {
  const file = createRequire(import.meta.url).resolve("@babylonjs/havok/lib/esm/HavokPhysics.wasm");
  compiled ??= readFile(file).then(WebAssembly.compile);
  return compiled;
}
