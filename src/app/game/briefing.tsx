import type { JSX } from "preact";
import { Menu } from "../../ui/menu.tsx";
import type { Host } from "../host.ts";
import { DifficultyChoice } from "../menus/difficulty-choice.tsx";
import { keyName } from "../storage/preferences.ts";
import type { Battle } from "./battle.ts";
import { CAMPAIGN, ENDLESS, medalsFor } from "./campaign.ts";
import { Medals } from "./medals.tsx";

export function Briefing({ host: { store }, battle }: { host: Host; battle: Battle }): JSX.Element {
  const { scenario, mission, difficulty, scoreToBeat } = battle;
  const { settings } = store.save;
  const drive = (["forward", "left", "back", "right"] as const).map((action) => keyName(settings, action)).join(" ");
  return (
    <Menu name="Briefing" onBack={() => location.assign("#/play")}>
      <h3>
        {mission === ENDLESS
          ? `Best score ${scoreToBeat}`
          : `Mission ${CAMPAIGN.indexOf(mission) + 1} of ${CAMPAIGN.length}`}
      </h3>
      <h2>{scenario.name}</h2>
      <p>{scenario.description}</p>
      {mission !== ENDLESS && (
        <Medals named medals={medalsFor(scenario, store.save.missions[mission.id]?.[difficulty])} />
      )}
      <p class="quiet">Drive with {drive} or the arrows. Point with the mouse, and click to fire.</p>
      <DifficultyChoice store={store} onChange={() => battle.load()} />
      <div class="actions">
        <button type="button" class="primary" data-first onClick={() => battle.play()}>
          Start
        </button>
        <a href="#/play">Missions</a>
      </div>
    </Menu>
  );
}
