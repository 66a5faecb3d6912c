import "./game.css";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Host } from "../host.ts";
import { StorageNotice } from "../menus/storage-notice.tsx";
import { useRenderLoop } from "../use-render-loop.ts";
import { Battle } from "./battle.ts";
import { Briefing } from "./briefing.tsx";
import type { Mission } from "./campaign.ts";
import { Hud } from "./hud.tsx";
import { Markers } from "./markers.tsx";
import { PauseMenu } from "./pause-menu.tsx";
import { Results } from "./results.tsx";
import { useControls } from "./use-controls.ts";

export function Game({ host, mission }: { host: Host; mission: Mission }): JSX.Element {
  const battle = useMemo(() => new Battle(host, mission), [host, mission]);
  // Markers follow the tanks, so the text is redrawn with every frame.
  useRenderLoop(host, battle, 0);
  useControls(battle, host.store);
  const { phase, playback } = battle;
  const fighting = playback && (phase === "playing" || phase === "paused");
  return (
    <div class="game" data-phase={phase} data-tick={playback?.snapshot.frame.tick}>
      {fighting && <Markers stage={host.stage} playback={playback} />}
      {fighting && <Hud battle={battle} playback={playback} settings={host.store.save.settings} />}
      {phase === "briefing" && <Briefing host={host} battle={battle} />}
      {phase === "paused" && <PauseMenu host={host} battle={battle} />}
      {phase === "results" && <Results battle={battle} settings={host.store.save.settings} />}
      {battle.replay && <p class="panel replay">Replay: the shot that did it</p>}
      {phase !== "playing" && <StorageNotice store={host.store} />}
    </div>
  );
}
