import * as z from "zod";

export const missionSettings = z.strictObject({
  goal: z
    .enum(["destroy", "escort", "survive", "duel"])
    .describe(
      "Destroy every enemy; see a convoy of your team arrive; destroy wave after wave for a score; or beat the other players",
    )
    .default("destroy"),
  rounds: z.int().min(1).max(100).meta({ description: "Rounds that win a duel", default: 1 }).optional(),
  escapes: z.int().min(0).max(1000).describe("Enemy convoy tanks that may reach their road's end").default(0),
  repair: z.number().min(0).max(1).describe("The fraction of the player's health repaired between waves").default(0),
  upgrades: z.boolean().describe("Offer a choice of upgrade between waves").default(false),
  studiesPlayer: z
    .boolean()
    .describe("In the game, learners start out knowing how the player drove in earlier missions")
    .default(false),
  hints: z.array(z.string().max(300)).max(100).describe("What to tell the player as each wave begins").default([]),
  leadMarker: z.boolean().describe("Show where to aim, at every difficulty").default(false),
  medals: z
    .strictObject({
      accuracy: z.number().min(0).max(1).describe("The fraction of shots that must hurt an enemy").default(0.6),
      time: z.number().min(0).describe("Seconds to win within").default(120),
    })
    .prefault({}),
});

export type MissionSettings = z.output<typeof missionSettings>;
