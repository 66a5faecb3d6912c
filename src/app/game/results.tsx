import type { JSX } from "preact";
import { DEFEATS } from "../../protocol/status.ts";
import { Figures } from "../../ui/figures.tsx";
import { Menu } from "../../ui/menu.tsx";
import { DebriefSections } from "../debrief/debrief-panel.tsx";
import { drivingStore } from "../debrief/driving.ts";
import { StudyResult } from "../debrief/study-note.tsx";
import { ActionPrompt } from "../input/prompt.tsx";
import { DifficultyChoice } from "../menus/difficulty-choice.tsx";
import { library, recentKey } from "../replay/library.ts";
import { linkToReplay } from "../replay/open.ts";
import { SaveReplay } from "../replay/save-replay.tsx";
import type { Settings } from "../storage/format.ts";
import type { Battle } from "./battle.ts";
import {
  clockTime,
  ENDLESS,
  figuresOf,
  hasMedals,
  isEndless,
  linkTo,
  medalsFor,
  nextMission,
  wayBack,
} from "./campaign.ts";
import { Medals } from "./medals.tsx";

export function Results({ battle, settings }: { battle: Battle; settings: Settings }): JSX.Element | null {
  const { mission, scenario, replay, scoreToBeat, go } = battle;
  const status = battle.playback?.snapshot.frame.mission;
  const report = go?.report;
  if (!status?.outcome || !go || !report) return null;
  const { outcome, score, wave, hits, shots, destroyed } = status;
  const { defeat, drive } = report.debrief;
  const figures = figuresOf(status);
  const isWon = outcome === "won";
  const next = isWon ? nextMission(mission) : undefined;
  const back = wayBack(mission);
  const storageFault = library.notice ?? drivingStore().notice;
  const facts = {
    ...(isEndless(mission) && {
      Score: score > scoreToBeat ? `${score}, a new best` : `${score} (best ${scoreToBeat})`,
      Wave: wave,
    }),
    Time: clockTime(figures.time),
    Accuracy: `${Math.round(100 * figures.accuracy)}% (${hits} of ${shots})`,
    Destroyed: destroyed,
  };
  return (
    <div class={replay ? "results apart" : "results"}>
      <Menu name="Results" onBack={() => location.assign(back.link)}>
        <h3>
          {scenario.name} · {battle.difficulty}
        </h3>
        <h2>{!isWon ? DEFEATS[outcome] : next === ENDLESS ? "Campaign complete" : "Victory"}</h2>
        {defeat && (
          <p>
            {defeat.cause} <span class="remedy">{defeat.advice}</span>
          </p>
        )}
        <Figures of={facts} />
        {isWon && hasMedals(mission) && <Medals named medals={medalsFor(scenario, figures)} />}
        {go.study?.finding && <StudyResult finding={go.study.finding} drive={drive} />}
        <div class="actions">
          {next && (
            <a href={linkTo(next)} class="primary" data-first>
              {next === ENDLESS ? "Try endless" : "Next mission"}
            </a>
          )}
          <button type="button" class={next ? "" : "primary"} data-first onClick={() => battle.retry()}>
            Retry <ActionPrompt settings={settings} action="retry" />
          </button>
          <a href={back.link}>{back.name}</a>
        </div>
        <div class="actions minor">
          <a href={linkToReplay(recentKey(go.startedAt))}>Watch replay</a>
          <SaveReplay go={go} />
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
