import type { ModuleSource } from "../../../runner/custom/fault.ts";
import { tankName } from "../../../scenario/names.ts";
import type { Scenario } from "../../../scenario/schema.ts";
import type { SceneRenderer } from "../../../view/scene-renderer.ts";
import type { Viewer } from "../../viewer/viewer.ts";
import { solverAt } from "./settings/outline.ts";

const MOST_NAMED = 4;

/** A tank's name with how it aims, as "blue 2: linear, exact, high". */
export function gunnerName(scenario: Scenario, tank: number): string {
  const { predictor, arc, weapon } = scenario.tanks[tank].gunner ?? {};
  const traits = [
    predictor,
    weapon === "shell" ? solverAt(scenario, tank) : weapon,
    ...(arc === "low" ? [] : [`${arc} arc`]),
  ];
  return `${tankName(scenario, tank)}: ${traits.join(", ")}`;
}

/** What a scene is saved as. */
export function fileNameOf({ name }: Scenario): string {
  const words = name.toLowerCase().match(/[\p{L}\p{N}]+/gu);
  return `${words?.join("-").slice(0, 60) ?? "scene"}.json`;
}

/** What a module is saved as. TypeScript gets its own ending, so that other editors know it. */
export async function savedNameOf(source: ModuleSource): Promise<string> {
  const compiled = await import("../../../runner/custom/compile.ts")
    .then(({ compile }) => compile(source))
    .catch(() => undefined);
  return compiled?.wasTypeScript ? source.name.replace(/js$/, "ts") : source.name;
}

/** Labels the gunners of a scene that has a few to tell apart. */
export function nameGunners({ pen }: SceneRenderer, viewer: Viewer, scenario: Scenario, gunners: number[]): void {
  const snapshot = viewer.playback?.snapshot;
  if (!snapshot || viewer.isStarting || gunners.length < 2 || gunners.length > MOST_NAMED) return;
  for (const tank of gunners.filter((each) => snapshot.health(each) > 0))
    pen
      .use(tank === viewer.gunner ? "#ffffff" : "#b9c2cc")
      .label(snapshot.tankPosition(tank), gunnerName(scenario, tank), "below");
}
