import { SceneInstrumentation } from "@babylonjs/core/Instrumentation/sceneInstrumentation";
import type { SceneRenderer } from "./scene-renderer.ts";

/** Gives a function that tells how many draw calls the latest frame took, shadows included. */
export function countDrawCalls({ babylon }: SceneRenderer): () => number {
  const instruments = new SceneInstrumentation(babylon);
  return () => instruments.drawCallsCounter.current;
}
