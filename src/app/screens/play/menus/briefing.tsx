import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { ACTS, BONUS, CAMPAIGN, DAILY, dayOfSeed, hasMedals } from "../../../../game/campaign/campaign.ts";
import { rulesOf, storyOf } from "../../../../game/campaign/goal.ts";
import { medalsFor } from "../../../../game/campaign/medals.ts";
import { bestScore } from "../../../../game/campaign/progress.ts";
import { isEnemy } from "../../../../protocol/scene.ts";
import { missionWarnings } from "../../../../runner/mission-warnings.ts";
import { Menu } from "../../../../ui/menu.tsx";
import { Medals } from "../../../debrief/medals.tsx";
import { Reminders } from "../../../fight/hud/reminders.tsx";
import { type EnemyKind, GUNNER_KINDS, UNIT_KINDS } from "../../../guide/enemies.ts";
import { GuideEntries, weaponEntry } from "../../../guide/entries.tsx";
import { MenuPrompts } from "../../../input/menu-prompts.tsx";
import { wayBack } from "../../../routes.ts";
import { DifficultyChoice } from "../../../settings/difficulty-choice.tsx";
import type { Battle } from "../battle.ts";
import { StudyNote } from "./study-note.tsx";

/** More would not fit. */
const MOST_KINDS = 6;

/** Kinds are listed from the plainest, so where there are too many, the first are only named. */
function fitted(kinds: EnemyKind[]): Pick<EnemyKind, "name" | "text">[] {
  if (kinds.length <= MOST_KINDS) return kinds;
  const named = kinds.slice(0, 1 - MOST_KINDS).map(({ name }) => name);
  return [...kinds.slice(1 - MOST_KINDS), { name: "Also", text: `${named.join(", ")}. How to play describes these.` }];
}

function headingOf({ mission, scenario, host: { store } }: Battle): string {
  if (mission.own) return "Your own mission";
  const act = ACTS.findIndex((missions) => missions.includes(mission));
  if (act >= 0) return `Act ${act + 1} · Mission ${CAMPAIGN.indexOf(mission) + 1} of ${CAMPAIGN.length}`;
  if (BONUS.includes(mission)) return `Bonus mission ${BONUS.indexOf(mission) + 1} of ${BONUS.length}`;
  const best = bestScore(store.save, { mission, difficulty: store.save.settings.difficulty, seed: scenario.seed });
  return `${mission === DAILY ? `${dayOfSeed(scenario.seed)} · ` : ""}Best score ${best?.score ?? 0}`;
}

export function Briefing({ battle }: { battle: Battle }): JSX.Element {
  const { scenario, mission, host, deployment } = battle;
  const { settings, missions } = host.store.save;
  const back = wayBack(mission);
  // Kept while a new difficulty loads, so that the card does not jump.
  const scene = useMemo(() => ({ latest: battle.playback?.scene }), [battle]);
  scene.latest = battle.playback?.scene ?? scene.latest;
  const { latest } = scene;
  const enemies = latest?.tanks.filter((_, tank) => isEnemy(latest, tank)) ?? [];
  const kinds = [...GUNNER_KINDS, ...UNIT_KINDS].filter(({ fits }) => enemies.some(fits));
  const weapons = new Set(scenario.tanks.find(({ player }) => player)?.player?.weapons);
  const [warning] = useMemo(() => (mission.own ? [...missionWarnings(scenario)] : []), [battle]);
  return (
    <Menu name="Briefing" wide onBack={() => location.assign(back.link)}>
      <div class="columns briefing">
        <div>
          <h3>{headingOf(battle)}</h3>
          <h2>{scenario.name}</h2>
          {storyOf(scenario) && <p>{storyOf(scenario)}</p>}
          {hasMedals(mission) && <p class="goal">{rulesOf(scenario)}</p>}
          {warning && <p class="fault">Warning: {warning.message}.</p>}
          <StudyNote attempt={battle.attempt} />
          {hasMedals(mission) && (
            <Medals named medals={medalsFor(scenario, missions[mission.id]?.[settings.difficulty])} />
          )}
          <Reminders settings={settings} />
          <DifficultyChoice store={host.store} onChange={() => battle.load()} />
        </div>
        <div>
          <GuideEntries heading="Your weapons" of={[...weapons].map(weaponEntry)} />
          <GuideEntries heading="Against you" of={fitted(kinds)} />
        </div>
      </div>
      <div class="actions">
        <button type="button" class="primary" data-first onClick={() => battle.begin()}>
          {deployment.placements.length > 0 ? "Place sentries" : "Start"}
        </button>
        <a href={back.link}>{back.name}</a>
        <MenuPrompts />
      </div>
    </Menu>
  );
}
