import type { JSX } from "preact";
import { Menu } from "../../ui/menu.tsx";
import { CAMPAIGN, ENDLESS, isUnlocked, isWon, linkTo, medalsFor } from "../game/campaign.ts";
import { Medals } from "../game/medals.tsx";
import type { SaveStore } from "../storage/format.ts";
import { DifficultyChoice } from "./difficulty-choice.tsx";

export function MissionList({ store }: { store: SaveStore }): JSX.Element {
  const { save } = store;
  const { difficulty } = save.settings;
  const next = CAMPAIGN.find((mission) => !isWon(save, mission)) ?? ENDLESS;
  const best = save.endless[difficulty];
  return (
    <Menu name="Missions" onBack={() => location.assign("#/")}>
      <h2>Missions</h2>
      <div class="missions">
        {CAMPAIGN.map((mission, index) => {
          const open = isUnlocked(save, mission);
          return (
            <a
              key={mission.id}
              href={open ? linkTo(mission) : undefined}
              aria-disabled={!open}
              data-first={mission === next || undefined}
            >
              <b>{index + 1}</b>
              <span>{mission.scenario().name}</span>
              {open ? (
                <Medals medals={medalsFor(mission.scenario(), save.missions[mission.id]?.[difficulty])} />
              ) : (
                <small>Locked</small>
              )}
            </a>
          );
        })}
        <a href={linkTo(ENDLESS)} data-first={next === ENDLESS || undefined}>
          <b>∞</b>
          <span>Endless</span>
          <small>{best ? `Best ${best.score}, wave ${best.wave}` : "No score yet"}</small>
        </a>
      </div>
      <DifficultyChoice store={store} />
      <div class="actions">
        <a href="#/">Back</a>
      </div>
    </Menu>
  );
}
