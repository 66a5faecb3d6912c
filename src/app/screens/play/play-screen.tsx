import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Mission } from "../../../game/campaign/campaign.ts";
import { FightScreen } from "../../fight/fight-screen.tsx";
import { UpgradeMenu } from "../../fight/upgrade-menu.tsx";
import type { Host } from "../../host.ts";
import { currentDetour, endDetour } from "../../replays/detour.ts";
import { wayBack } from "../../routes.ts";
import { StorageNotice } from "../../storage/storage-notice.tsx";
import { useOtherTabs } from "../../storage/use-other-tabs.ts";
import { Battle } from "./battle.ts";
import { Briefing } from "./menus/briefing.tsx";
import { PauseMenu } from "./menus/pause-menu.tsx";
import { ResultsMenu } from "./menus/results-menu.tsx";
import { PlacementMenu } from "./sentries/placement-menu.tsx";

function openBattle(host: Host, mission: Mission): Battle {
  const detour = currentDetour();
  endDetour();
  return (detour && Battle.after(detour)) ?? new Battle(host, mission);
}

export function PlayScreen({ host, mission }: { host: Host; mission: Mission }): JSX.Element {
  useOtherTabs(host.store);
  const battle = useMemo(() => openBattle(host, mission), [host, mission]);
  const menus = (): JSX.Element => {
    const { phase, playback } = battle;
    return (
      <>
        {phase === "briefing" && <Briefing battle={battle} />}
        {phase === "placing" && playback && <PlacementMenu battle={battle} playback={playback} />}
        {phase === "choosing" && <UpgradeMenu fight={battle} wayOut={wayBack(mission).link} />}
        {phase === "paused" && <PauseMenu battle={battle} />}
        {phase === "results" && <ResultsMenu battle={battle} settings={host.store.save.settings} />}
        {battle.replay && <p class="panel replay">Replay: your last seconds</p>}
        {phase !== "playing" && <StorageNotice store={host.store} />}
      </>
    );
  };
  return <FightScreen fight={battle} menus={menus} />;
}
