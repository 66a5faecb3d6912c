import { SceneInstrumentation } from "@babylonjs/core/Instrumentation/sceneInstrumentation";
import type { Diorama } from "./diorama.ts";

/** Gives a function that tells how many draw calls the latest picture took, shadows included. */
export function countDrawCalls({ babylon }: Diorama): () => number {
  const instruments = new SceneInstrumentation(babylon);
  return () => instruments.drawCallsCounter.current;
}
