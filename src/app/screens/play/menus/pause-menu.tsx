import type { JSX } from "preact";
import { rulesOf, storyOf } from "../../../../game/campaign/goal.ts";
import { UPGRADES, type Upgrade } from "../../../../protocol/upgrades.ts";
import { Menu } from "../../../../ui/menu.tsx";
import { useSidePages } from "../../../fight/use-side-pages.tsx";
import { wayBack } from "../../../routes.ts";
import { DifficultyChoice } from "../../../settings/difficulty-choice.tsx";
import type { Battle } from "../battle.ts";

/** As in "Loader ×2, Engine". */
function listOf(upgrades: readonly Upgrade[]): string {
  return [...new Set(upgrades)]
    .map((upgrade) => {
      const count = upgrades.filter((other) => other === upgrade).length;
      return UPGRADES[upgrade].name + (count > 1 ? ` ×${count}` : "");
    })
    .join(", ");
}

export function PauseMenu({ battle }: { battle: Battle }): JSX.Element {
  const { host, scenario, mission, fault, interruption } = battle;
  const { settings } = host.store.save;
  const { buttons, page } = useSidePages(battle);
  if (page) return page;
  const back = wayBack(mission);
  if (fault)
    return (
      <Menu name="Stopped" onBack={() => location.assign(back.link)}>
        <h2>This attempt cannot continue</h2>
        <p role="alert" class="cause">
          {fault.message} {!mission.own && "Your progress and your score so far are kept."}
        </p>
        <div class="actions">
          <button type="button" class="primary" data-first onClick={() => battle.retry()}>
            Retry
          </button>
          <a href={back.link}>{back.name}</a>
        </div>
      </Menu>
    );
  const { wave = 1, upgrades = [] } = battle.playback?.snapshot.frame.mission ?? {};
  const hint = scenario.mission?.hints[wave - 1];
  const isChanged = settings.difficulty !== battle.difficulty;
  return (
    <Menu name="Paused" onBack={() => battle.play()}>
      <h2>Paused</h2>
      {interruption && <p role="alert">{interruption}</p>}
      <p class="quiet">{hint || storyOf(scenario) || rulesOf(scenario)}</p>
      {upgrades.length > 0 && <p>Upgrades: {listOf(upgrades)}</p>}
      <DifficultyChoice store={host.store} />
      {isChanged && (
        <p role="status">
          This attempt stays on {battle.difficulty}. Retry to play on {settings.difficulty}.
        </p>
      )}
      <div class="actions">
        <button type="button" class="primary" data-first onClick={() => battle.play()}>
          Resume
        </button>
        <button type="button" onClick={() => battle.retry()}>
          {isChanged ? `Retry on ${settings.difficulty}` : "Retry"}
        </button>
        <a href={back.link}>{back.name}</a>
      </div>
      {buttons}
    </Menu>
  );
}
