import type { JSX } from "preact";
import { ACTS, CAMPAIGN, DAILY, ENDLESS, type Mission, seedOfDay } from "../../../game/campaign/campaign.ts";
import { medalsFor } from "../../../game/campaign/medals.ts";
import { bestScore, isUnlocked, isWon } from "../../../game/campaign/progress.ts";
import { Menu } from "../../../ui/menu.tsx";
import { Medals } from "../../debrief/medals.tsx";
import { MenuPrompts } from "../../input/menu-prompts.tsx";
import { linkTo } from "../../routes.ts";
import { DifficultyChoice } from "../../settings/difficulty-choice.tsx";
import type { Save, SaveStore } from "../../storage/format.ts";

const ACT_NAMES = ["Act one", "Act two"];

type RowProps = { save: Save; mission: Mission; isNext: boolean };

function MissionRow({ save, mission, isNext }: RowProps): JSX.Element {
  const isOpen = isUnlocked(save, mission);
  const best = save.missions[mission.id]?.[save.settings.difficulty];
  return (
    <a href={isOpen ? linkTo(mission) : undefined} aria-disabled={!isOpen} data-first={isNext || undefined}>
      <b>{CAMPAIGN.indexOf(mission) + 1}</b>
      <span>{mission.scenario().name}</span>
      {isOpen ? <Medals medals={medalsFor(mission.scenario(), best)} /> : <small>Locked</small>}
    </a>
  );
}

function EndlessRow({ save, mission, isNext }: RowProps): JSX.Element {
  const best = bestScore(save, { mission, difficulty: save.settings.difficulty, seed: seedOfDay() });
  return (
    <a href={linkTo(mission)} data-first={isNext || undefined}>
      <b>∞</b>
      <span>{mission === DAILY ? "Seed of the day" : "Endless"}</span>
      <small>
        {best ? `Best ${best.score}, wave ${best.wave}` : mission === DAILY ? "No score today" : "No score yet"}
      </small>
    </a>
  );
}

export function MissionList({ store }: { store: SaveStore }): JSX.Element {
  const { save } = store;
  const next = CAMPAIGN.find((mission) => !isWon(save, mission)) ?? ENDLESS;
  return (
    <Menu name="Missions" wide onBack={() => location.assign("#/")}>
      <h2>Missions</h2>
      <div class="columns">
        {ACTS.map((missions, act) => (
          <div key={act} class="missions">
            <h3>{ACT_NAMES[act]}</h3>
            {missions.map((mission) => (
              <MissionRow key={mission.id} save={save} mission={mission} isNext={mission === next} />
            ))}
          </div>
        ))}
      </div>
      <div class="columns missions">
        {[ENDLESS, DAILY].map((mission) => (
          <EndlessRow key={mission.id} save={save} mission={mission} isNext={mission === next} />
        ))}
      </div>
      <DifficultyChoice store={store} />
      <div class="actions">
        <a href="#/">Back</a>
        <MenuPrompts />
      </div>
    </Menu>
  );
}
