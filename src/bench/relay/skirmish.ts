import type { Game } from "../../game/together/setup.ts";
import { MOST_SEATS } from "../../protocol/rules.ts";
import type { ScenarioInput } from "../../scenario/schema.ts";

/** Four players against four wandering gunners. Nobody can be wrecked, so it lasts for `seconds`. */
export function skirmish(seconds: number): Game {
  const columns = Array.from({ length: MOST_SEATS }, (_, seat) => 40 * seat - 60);
  const scenario: ScenarioInput = {
    version: 2,
    duration: seconds,
    world: { terrain: { kind: "hills", size: 600, height: 1, wavelength: 140 } },
    mission: {},
    tanks: columns.flatMap((x) => [
      { team: "blue", position: [x, -40], health: 1e6, player: {} },
      { team: "red", position: [x, 40], health: 1e6, driver: { kind: "wanderer" }, gunner: { predictor: "linear" } },
    ]),
  };
  return { mode: "hosted", scenario: JSON.stringify(scenario), difficulty: "normal" };
}
