import havokUrl from "@babylonjs/havok/lib/esm/HavokPhysics.wasm?url";

/** The smallest module there is, and one whose only function uses a SIMD instruction, as Havok does. */
const EMPTY_MODULE = [0, 97, 115, 109, 1, 0, 0, 0];
const SIMD_MODULE = [...EMPTY_MODULE, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11];

const compiles = (bytes: number[]): Promise<boolean> =>
  WebAssembly.compile(Uint8Array.from(bytes)).then(Boolean, () => false);

/** Browsers give the same error for each of these, so smaller modules are tried to tell them apart. */
async function whyItCannotCompile(): Promise<string> {
  if (!(await compiles(EMPTY_MODULE)))
    return "WebAssembly is forbidden here. If the site has a Content-Security-Policy, it must allow 'wasm-unsafe-eval'";
  if (!(await compiles(SIMD_MODULE))) return "this browser has no WebAssembly SIMD. Use a newer one";
  return "the file is damaged. Check your connection and reload";
}

async function fetchAndCompile(): Promise<WebAssembly.Module> {
  if (typeof WebAssembly !== "object")
    throw new Error("The physics engine needs WebAssembly, which this browser has turned off.");
  try {
    const response = await fetch(havokUrl);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    // Not streamed, which would need every host to serve the file with the right type.
    return await WebAssembly.compile(await response.arrayBuffer());
  } catch (error) {
    const cause =
      error instanceof WebAssembly.CompileError
        ? await whyItCannotCompile()
        : `${(error as Error).message}. Check your connection and reload`;
    throw new Error(`The Havok physics engine (HavokPhysics.wasm) could not be loaded: ${cause}.`);
  }
}

let compiled: Promise<WebAssembly.Module> | undefined;

export function compileHavokInBrowser(): Promise<WebAssembly.Module> {
  compiled ??= fetchAndCompile();
  return compiled;
}
