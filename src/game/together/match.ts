import { InputError } from "../../io/error.ts";
import { readScenario } from "../../scenario/read.ts";
import type { Scenario } from "../../scenario/schema.ts";
import { atDifficulty, type Difficulty } from "../difficulty.ts";
import { endlessScenario } from "../endless/endless.ts";
import { withSentries } from "../sentries/placement.ts";
import { withPlayers } from "./co-op.ts";
import { duelScenario } from "./duel.ts";
import { readHostedScenario } from "./hosted.ts";
import type { Entrant, MatchSetup } from "./setup.ts";

/** What is changed in a mission that, alone, begins with a choice or with the player's own history. */
const ADAPTED: Record<string, (scenario: Scenario) => Scenario> = {
  sentries: (scenario) => ({
    ...withSentries(scenario, [
      { tank: 1, position: [-140, -24], predictor: "linear" },
      { tank: 2, position: [79, 13], predictor: "turn" },
      { tank: 3, position: [-48, 24], predictor: "learned" },
    ]),
    description: "A sentry guards each of three roads. Keep the raiders off them, and stop the carriers that get past.",
  }),
  student: (scenario) => ({
    ...scenario,
    description: "Every gunner here LEARNS, and what one of them learns, they all know. Never repeat yourselves.",
  }),
};

/** A campaign mission as it is played alone, by its id. */
type Campaign = (id: string) => Scenario | undefined;

function missionNamed(id: string, seed: number, campaign: Campaign): Scenario {
  if (id === "endless") return endlessScenario(seed);
  const scenario = campaign(id);
  if (!scenario) throw new InputError(`There is no mission "${id}".`);
  return ADAPTED[id]?.(scenario) ?? scenario;
}

function seated(scenario: Scenario, difficulty: Difficulty, seats: Entrant[]): Scenario {
  const places = scenario.tanks.filter(({ player }) => player).length;
  const isDuel = scenario.mission?.goal === "duel";
  if (places > seats.length || (isDuel && places < seats.length)) {
    const cure = places > seats.length ? "Add a bot for each that is missing" : "Give more of its tanks a player";
    throw new InputError(`"${scenario.name}" is for ${places} players, and the room has ${seats.length}. ${cure}.`);
  }
  // Difficulty favours the first player's team, so a duel has none.
  const { tanks, mission, ...rest } = isDuel ? scenario : withPlayers(atDifficulty(scenario, difficulty), seats.length);
  const names = seats.map(({ name }) => name);
  const named = tanks.map((tank) =>
    tank.player ? { ...tank, player: { ...tank.player, name: names.shift() } } : tank,
  );
  // Read afresh, so that it shares nothing with its source, and is one that a replay can hold.
  const match = { ...rest, mission: { ...mission, studiesPlayer: false }, tanks: named };
  return readScenario(JSON.stringify(match), `"${scenario.name}" for ${seats.length}`);
}

/** It is given the `campaign`, whose files only a bundler can list. */
export function scenarioFor({ game, seed, seats }: MatchSetup, campaign: Campaign): Scenario {
  if (game.mode === "duel") return duelScenario(game, { seed, seats });
  return seated(
    game.mode === "hosted"
      ? readHostedScenario(game.scenario, "The hosted scenario")
      : missionNamed(game.mission, seed, campaign),
    game.difficulty,
    seats,
  );
}
