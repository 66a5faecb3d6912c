import { InputError } from "../../io/error.ts";
import { cos, sin } from "../../math/elementary.ts";
import { createRandom } from "../../math/random.ts";
import { toRadians } from "../../math/scalar.ts";
import { ROUND_TIME } from "../../protocol/rules.ts";
import { FORMAT_VERSION, type Scenario, scenarioSchema } from "../../scenario/schema.ts";
import { ARENAS } from "./arenas.ts";
import type { Entrant, Game, MatchSetup } from "./setup.ts";

const COLOURS = ["blue", "red", "green", "yellow"];
/** Degrees round the ring from one team-mate to the next. */
const ABREAST = 36;
/** Factors on the health of a tank that is alone against two and against three, and on that of each of them. */
const HANDICAPS: Record<number, { few: number; many: number }> = {
  2: { few: 1.7, many: 0.53 },
  3: { few: 2.5, many: 0.34 },
};
/** Seconds between rounds, at most, and the drawn rounds that a match has time for. */
const BREAK = 10;
const DRAWS = 2;

/** The name of a seat's team, which is its colour. */
export function teamOf(inTeams: boolean, { team }: Pick<Entrant, "team">, seat: number): string {
  return COLOURS[inTeams ? team : seat];
}

function handicapOf(friends: number, foes: number): number {
  return friends === foes ? 1 : HANDICAPS[Math.max(friends, foes)][friends < foes ? "few" : "many"];
}

/** The sides start evenly spaced round the arena's ring, and the seed says where. */
export function duelScenario(
  { arena: id, rounds, inTeams }: Extract<Game, { mode: "duel" }>,
  { seed, seats }: Omit<MatchSetup, "game">,
): Scenario {
  const arena = ARENAS.find((known) => known.id === id);
  if (!arena) throw new InputError(`There is no arena "${id}". Choose from ${ARENAS.map(({ id }) => id).join(", ")}.`);
  const teams = seats.map((entrant, seat) => teamOf(inTeams, entrant, seat));
  const sides = [...new Set(teams)];
  if (sides.length < 2)
    throw new InputError(inTeams ? "A duel needs someone on each team." : "A duel needs two players. Add a bot.");
  const turn = 90 * Math.floor(createRandom(seed, "starts").between(0, 4));

  const tanks = seats.map(({ name }, seat) => {
    const team = teams[seat];
    const friends = [...teams.keys()].filter((other) => teams[other] === team);
    const aside = ABREAST * (friends.indexOf(seat) - (friends.length - 1) / 2);
    const bearing = turn + (360 * sides.indexOf(team)) / sides.length + aside;
    return {
      team,
      position: [sin, cos].map((part) => Math.round(arena.ring * part(toRadians(bearing))) + 0),
      // Half across the line of fire, so that driving off is already a dodge.
      heading: (bearing + 120) % 360,
      health: Math.round(arena.health * (inTeams ? handicapOf(friends.length, seats.length - friends.length) : 1)),
      player: { name, weapons: arena.weapons },
    };
  });
  return scenarioSchema.parse({
    version: FORMAT_VERSION,
    name: arena.name,
    description: arena.description,
    seed,
    duration: (sides.length * (rounds - 1) + 1 + DRAWS) * (ROUND_TIME + BREAK),
    world: arena.world,
    mission: { goal: "duel", rounds },
    tanks,
  });
}
