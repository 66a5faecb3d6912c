import { ENDLESS, type Mission, nextMission } from "../game/campaign/campaign.ts";

/** After a slash comes a scene's link, or one of the two words below. */
export const MISSION_ROUTE = "#/mission";
/** Plays the scene that is open in the sandbox. */
export const FROM_EDITOR = `${MISSION_ROUTE}/sandbox`;
/** Plays a file that was just opened, and is too large for a link. */
export const FROM_FILE = `${MISSION_ROUTE}/file`;
export const SANDBOX_ROUTE = "#/sandbox";
/** Makes a room. After a slash comes the code of one to join. */
export const TOGETHER_ROUTE = "#/together";

/** Where a mission's menus lead out to. */
export function wayBack({ own }: Mission): { link: string; name: string } {
  if (!own) return { link: "#/play", name: "Missions" };
  return { link: own.back, name: own.back.startsWith("#/sandbox") ? "Back to the editor" : "Back" };
}

/** Where a win leads on to. */
export function wayOn(mission: Mission): { link: string; name: string } | undefined {
  const next = nextMission(mission);
  return next && { link: linkTo(next), name: next === ENDLESS ? "Try endless" : "Next mission" };
}

export function linkTo(mission: Mission): string {
  return `#/play/${mission.id}`;
}
