import type { JSX } from "preact";
import { ACTS, BONUS, CAMPAIGN, DAILY, ENDLESS, type Mission, seedOfDay } from "../../../game/campaign/campaign.ts";
import { medalsFor } from "../../../game/campaign/medals.ts";
import { bestScore, isUnlocked, isWon } from "../../../game/campaign/progress.ts";
import { Menu } from "../../../ui/menu.tsx";
import { Medals } from "../../debrief/medals.tsx";
import { MenuPrompts } from "../../input/menu-prompts.tsx";
import { linkTo } from "../../routes.ts";
import { DifficultyChoice } from "../../settings/difficulty-choice.tsx";
import type { Save, SaveStore } from "../../storage/format.ts";

const GROUPS = { "Act one": ACTS[0], "Act two": ACTS[1], "Bonus, after act one": BONUS };

type RowProps = { save: Save; mission: Mission; isNext: boolean };

function MissionRow({ save, mission, isNext }: RowProps): JSX.Element {
  const isOpen = isUnlocked(save, mission);
  const best = save.missions[mission.id]?.[save.settings.difficulty];
  return (
    <a href={isOpen ? linkTo(mission) : undefined} aria-disabled={!isOpen} data-first={isNext || undefined}>
      <b>{BONUS.includes(mission) ? "+" : CAMPAIGN.indexOf(mission) + 1}</b>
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
        {Object.entries(GROUPS).map(([name, missions]) => (
          <div key={name} class="missions">
            <h3>{name}</h3>
            {missions.map((mission) => (
              <MissionRow key={mission.id} save={save} mission={mission} isNext={mission === next} />
            ))}
          </div>
        ))}
        <div class="missions">
          <h3>For a score</h3>
          {[ENDLESS, DAILY].map((mission) => (
            <EndlessRow key={mission.id} save={save} mission={mission} isNext={mission === next} />
          ))}
        </div>
      </div>
      <DifficultyChoice store={store} />
      <div class="actions">
        <a href="#/">Back</a>
        <MenuPrompts />
      </div>
    </Menu>
  );
}
