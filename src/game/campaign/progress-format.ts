import { z } from "zod";
import { DIFFICULTY_NAMES } from "../difficulty.ts";

const difficulty = z.enum(DIFFICULTY_NAMES);
const fraction = z.number().min(0).max(1);
const bestScores = z.partialRecord(difficulty, z.object({ score: z.int().min(0), wave: z.int().min(1) }));

/** Part of the stored save, so a change needs a migration there. */
export const progressSchema = z.object({
  /** The best of each figure among a mission's wins, by its file's name. */
  missions: z
    .record(z.string(), z.partialRecord(difficulty, z.object({ time: z.number().min(0), accuracy: fraction })))
    .default({}),
  endless: bestScores.default({}),
  /** By the day's seed, such as 20261226. */
  daily: z.record(z.string(), bestScores).default({}),
});

export type CampaignProgress = z.output<typeof progressSchema>;
