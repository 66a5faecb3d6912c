import type { JSX } from "preact";
import { ENDLESS, hasMedals, isEndless, nextMission } from "../../../../game/campaign/campaign.ts";
import { isScored } from "../../../../game/campaign/goal.ts";
import { figuresOf, medalsFor } from "../../../../game/campaign/medals.ts";
import { factsOf } from "../../../../game/debrief/facts.ts";
import { DEFEATS } from "../../../../protocol/status.ts";
import { Figures } from "../../../../ui/figures.tsx";
import { Menu } from "../../../../ui/menu.tsx";
import { Advice, DebriefSections } from "../../../debrief/debrief-panel.tsx";
import { Medals } from "../../../debrief/medals.tsx";
import { keyWorksMenus, worksMenus } from "../../../input/pad-menus.ts";
import { Prompt } from "../../../input/prompt.tsx";
import { SaveReplay } from "../../../replays/save-replay.tsx";
import { replayStore } from "../../../replays/store.ts";
import { wayBack, wayOn } from "../../../routes.ts";
import { DifficultyChoice } from "../../../settings/difficulty-choice.tsx";
import { drivingStore } from "../../../storage/driving.ts";
import type { Settings } from "../../../storage/format.ts";
import { buttonFor, keyFor, keyName } from "../../../storage/preferences.ts";
import type { Battle } from "../battle.ts";
import { StudyResult } from "./study-note.tsx";

/** A key or a button that works menus does only that here. */
function RetryPrompt({ settings }: { settings: Settings }): JSX.Element {
  const button = buttonFor(settings, "retry");
  return (
    <Prompt
      keys={keyWorksMenus(keyFor(settings, "retry")) ? undefined : keyName(settings, "retry")}
      button={button === undefined || worksMenus(button) ? undefined : button}
    />
  );
}

export function ResultsMenu({ battle, settings }: { battle: Battle; settings: Settings }): JSX.Element | null {
  const { mission, scenario, replay, scoreToBeat, attempt } = battle;
  const status = battle.playback?.snapshot.frame.mission;
  const report = attempt?.report;
  if (!status?.outcome || !attempt || !report) return null;
  const { outcome, score, wave } = status;
  const isWon = outcome === "won";
  const next = isWon ? wayOn(mission) : undefined;
  const back = wayBack(mission);
  const storageFault = replayStore.notice ?? drivingStore().notice;
  const record = score > scoreToBeat ? ", a new best" : ` (best ${scoreToBeat})`;
  const facts = {
    ...(isScored(scenario) && { Score: `${score}${isEndless(mission) ? record : ""}`, Wave: wave }),
    ...factsOf(report.frames),
  };
  return (
    <div class={replay ? "results apart" : "results"}>
      <Menu name="Results" onBack={() => location.assign(back.link)}>
        <h3>
          {scenario.name} · {battle.difficulty}
        </h3>
        <h2>{!isWon ? DEFEATS[outcome] : nextMission(mission) === ENDLESS ? "Campaign complete" : "Victory"}</h2>
        <Advice debrief={report.debrief} />
        <Figures of={facts} />
        {isWon && hasMedals(mission) && <Medals named medals={medalsFor(scenario, figuresOf(status))} />}
        {attempt.study?.finding && <StudyResult finding={attempt.study.finding} drive={report.debrief.drive} />}
        <div class="actions">
          {next && (
            <a href={next.link} class="primary" data-first>
              {next.name}
            </a>
          )}
          <button type="button" class={next ? "" : "primary"} data-first onClick={() => battle.retry()}>
            Retry <RetryPrompt settings={settings} />
          </button>
          <a href={back.link}>{back.name}</a>
        </div>
        <div class="actions minor">
          <a href={attempt.replayRoute}>Watch replay</a>
          <SaveReplay attempt={attempt} />
        </div>
        {!isWon && <DifficultyChoice store={battle.host.store} />}
        {storageFault && (
          <small class="fault" role="status">
            {storageFault}
          </small>
        )}
      </Menu>
      <aside class="panel" aria-label="Debrief">
        <DebriefSections {...report} />
      </aside>
    </div>
  );
}
