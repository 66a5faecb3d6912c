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

/** Words a message about the file for the page, where tanks have names. */
export function inPageWords(scenario: Scenario, message: string): string {
  return message.replace(/\btanks\[(\d+)\]\.(?:(?:gunner|driver)\.)?/g, (whole, tank) =>
    scenario.tanks[tank] ? `${tankName(scenario, Number(tank))}: ` : whole,
  );
}

/** What a scene is saved as. */
export function fileNameOf({ name }: Scenario): string {
  const words = name.toLowerCase().match(/[\p{L}\p{N}]+/gu);
  return `${words?.join("-").slice(0, 60) ?? "scene"}.json`;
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
