import havokUrl from "@babylonjs/havok/lib/esm/HavokPhysics.wasm?url";

async function fetchAndCompile(): Promise<WebAssembly.Module> {
  try {
    const response = await fetch(havokUrl);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    // Not streamed, which would need every host to serve the file with the right type.
    return await WebAssembly.compile(await response.arrayBuffer());
  } catch (error) {
    const cause = error instanceof WebAssembly.CompileError ? "the file is damaged" : (error as Error).message;
    throw new Error(
      `The Havok physics engine (HavokPhysics.wasm) could not be loaded: ${cause}. Check your connection and reload.`,
    );
  }
}

let compiled: Promise<WebAssembly.Module> | undefined;

export function compileHavokInBrowser(): Promise<WebAssembly.Module> {
  compiled ??= fetchAndCompile();
  return compiled;
}
