import { counted } from "../../io/plural.ts";
import { isEnemy } from "../../protocol/scene.ts";
import type { ReplayFrames } from "../../replay/replay-frames.ts";
import { clockTime, figuresOf } from "../campaign/medals.ts";
import { lastTickOf, shotsBy } from "./fight.ts";

/** The figures of the results, by name. The shots are those that a replay lists. */
export function factsOf(frames: ReplayFrames): Record<string, string> {
  const { scene, events, ticks } = frames;
  const status = frames.statusAt(ticks).mission;
  if (!status) return {};
  const { shots, hits, destroyed } = status;
  const [fired, last] = [shotsBy(frames, scene.player).length, lastTickOf(frames)];
  const wrecks = events.flatMap(({ tick, event }) => (event.kind === "wreck" && tick <= last ? event : []));
  const own = wrecks.filter(({ by, tank }) => by === scene.player && isEnemy(scene, tank)).length;
  const knockouts = wrecks.filter(({ tank }) => tank === scene.player).length;
  return {
    Time: clockTime(status.time),
    Shots: fired > shots ? `${fired} (${fired - shots} in the air at the end)` : `${fired}`,
    Accuracy: `${Math.round(100 * figuresOf(status).accuracy)}% (${hits} of ${shots})`,
    Destroyed: destroyed > own ? `${own} by you, ${destroyed - own} by others` : `${own}`,
    ...(scene.players.length > 1 && { "Knocked out": knockouts > 0 ? counted(knockouts, "time") : "Never" }),
  };
}
