import * as z from "zod";
import { MOST_SEATS } from "../../protocol/rules.ts";
import { DIFFICULTY_NAMES } from "../difficulty.ts";

/** Characters of a player's name, and of a hosted scenario's text. */
export const LONGEST_NAME = 20;
export const LONGEST_SCENARIO = 200_000;

const id = z.string().max(40);
const difficulty = z.enum(DIFFICULTY_NAMES);

/** What a room will play. A duel is won by the first side to take `rounds`. */
export const gameSchema = z.discriminatedUnion("mode", [
  z.strictObject({ mode: z.literal("duel"), arena: id, rounds: z.int().min(1).max(5), inTeams: z.boolean() }),
  z.strictObject({ mode: z.literal("co-op"), mission: id, difficulty }),
  z.strictObject({ mode: z.literal("hosted"), scenario: z.string().max(LONGEST_SCENARIO), difficulty }),
]);

/** `team` counts only in a duel in teams. */
export const entrantSchema = z.strictObject({
  name: z.string().trim().min(1).max(LONGEST_NAME),
  team: z.literal([0, 1]),
  isBot: z.boolean(),
});

/** All that decides a match but its commands. Every client makes the same scenario of it. */
export const setupSchema = z.strictObject({
  game: gameSchema,
  seed: z.int(),
  seats: z.array(entrantSchema).min(1).max(MOST_SEATS),
});

export type Game = z.output<typeof gameSchema>;
export type Entrant = z.output<typeof entrantSchema>;
export type MatchSetup = z.output<typeof setupSchema>;

export const FIRST_GAME: Game = { mode: "duel", arena: "quarry", rounds: 2, inTeams: false };
