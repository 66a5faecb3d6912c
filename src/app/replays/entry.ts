import * as z from "zod";

export const ENTRY_VERSION = 1;

/** A kept replay as it is stored: its file, and what the list says of it. `mission` is null for a user's own. */
export const entrySchema = z.object({
  version: z.literal(ENTRY_VERSION),
  mission: z.string().nullable(),
  name: z.string(),
  difficulty: z.string(),
  /** Milliseconds since 1970. */
  startedAt: z.number(),
  /** Null for an attempt that was given up. */
  outcome: z.string().nullable(),
  time: z.number(),
  score: z.number(),
  file: z.instanceof(Uint8Array),
});

export type ReplayEntry = z.output<typeof entrySchema>;
export type ReplaySummary = Omit<ReplayEntry, "version" | "file">;

/** A win beats anything else, and a faster win a slower one. Without one, the higher score is better, then the longer go. */
export function isBetter(go: ReplaySummary, than: ReplaySummary): boolean {
  const [won, otherWon] = [go, than].map(({ outcome }) => outcome === "won");
  if (won || otherWon) return won && (!otherWon || go.time < than.time);
  return go.score === than.score ? go.time > than.time : go.score > than.score;
}
