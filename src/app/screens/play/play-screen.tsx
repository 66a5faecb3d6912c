import "./play.css";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Mission } from "../../../game/campaign/campaign.ts";
import type { Host } from "../../host.ts";
import { currentDetour, endDetour } from "../../replays/detour.ts";
import { StorageNotice } from "../../storage/storage-notice.tsx";
import { useOtherTabs } from "../../storage/use-other-tabs.ts";
import { useRenderLoop } from "../../use-render-loop.ts";
import { Battle } from "./battle.ts";
import { useControls } from "./controls/use-controls.ts";
import { Hud } from "./hud/hud.tsx";
import { Briefing } from "./menus/briefing.tsx";
import { PauseMenu } from "./menus/pause-menu.tsx";
import { ResultsMenu } from "./menus/results-menu.tsx";
import { UpgradeMenu } from "./menus/upgrade-menu.tsx";
import { useMenuGuard } from "./menus/use-menu-guard.ts";
import { PlacementMenu } from "./sentries/placement-menu.tsx";

function openBattle(host: Host, mission: Mission): Battle {
  const detour = currentDetour();
  endDetour();
  return (detour && Battle.after(detour)) ?? new Battle(host, mission);
}

export function PlayScreen({ host, mission }: { host: Host; mission: Mission }): JSX.Element {
  useOtherTabs(host.store);
  const battle = useMemo(() => openBattle(host, mission), [host, mission]);
  // Markers follow the tanks, so the text is redrawn with every frame.
  useRenderLoop(host, battle, 0);
  useControls(battle);
  const isGuarded = useMenuGuard(battle);
  const { phase, playback, view } = battle;
  const isFighting = phase === "playing" || phase === "paused" || phase === "choosing";
  return (
    <div class={isGuarded ? "game guarded" : "game"} data-phase={phase} data-tick={playback?.snapshot.frame.tick}>
      {isFighting && playback && view && <Hud battle={battle} playback={playback} view={view} />}
      {phase === "briefing" && <Briefing battle={battle} />}
      {phase === "placing" && playback && <PlacementMenu battle={battle} playback={playback} />}
      {phase === "choosing" && <UpgradeMenu battle={battle} />}
      {phase === "paused" && <PauseMenu battle={battle} />}
      {phase === "results" && <ResultsMenu battle={battle} settings={host.store.save.settings} />}
      {battle.replay && <p class="panel replay">Replay: your last seconds</p>}
      {phase !== "playing" && <StorageNotice store={host.store} />}
    </div>
  );
}
