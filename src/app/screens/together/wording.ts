import { clockTime } from "../../../game/campaign/medals.ts";
import type { MatchLink } from "../../../net/match-link.ts";
import { TICK } from "../../../protocol/rules.ts";

export const listOf = (names: string[]): string => new Intl.ListFormat("en-GB").format(names);

/** Whose game came out differently, and when. */
export function desyncText({ desync, setup, seat }: MatchLink): string | undefined {
  if (!desync) return undefined;
  const names = desync.seats.map((each) => (each === seat ? "you" : setup.seats[each].name));
  const when = `At ${clockTime(desync.tick * TICK)}`;
  if (desync.isTie) return `${when}, the game came out differently for ${listOf(names)}, so the match has stopped.`;
  return `${when}, the game came out differently for ${listOf(names)} than for the rest. A bot has taken over.`;
}

/** Why this player cannot go on, if so. A lost connection waits until the turns that did come have been played. */
export function whyStopped(link: MatchLink, isPlayedOut: boolean): string | undefined {
  const { desync, end, control, seat } = link;
  if (desync?.isTie || control[seat] === "out-of-step") return desyncText(link);
  return isPlayedOut ? end?.reason : undefined;
}
