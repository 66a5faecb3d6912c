import type { JSX } from "preact";
import { ENDLESS, hasMedals, isEndless, nextMission } from "../../../../game/campaign/campaign.ts";
import { clockTime, figuresOf, medalsFor } from "../../../../game/campaign/medals.ts";
import { DEFEATS } from "../../../../protocol/status.ts";
import { Figures } from "../../../../ui/figures.tsx";
import { Menu } from "../../../../ui/menu.tsx";
import { DebriefSections } from "../../../debrief/debrief-panel.tsx";
import { Medals } from "../../../debrief/medals.tsx";
import { ActionPrompt } from "../../../input/prompt.tsx";
import { linkToReplay } from "../../../replays/open.ts";
import { SaveReplay } from "../../../replays/save-replay.tsx";
import { recentKey, replayStore } from "../../../replays/store.ts";
import { linkTo, wayBack } from "../../../routes.ts";
import { DifficultyChoice } from "../../../settings/difficulty-choice.tsx";
import { drivingStore } from "../../../storage/driving.ts";
import type { Settings } from "../../../storage/format.ts";
import type { Battle } from "../battle.ts";
import { StudyResult } from "./study-note.tsx";

export function ResultsMenu({ battle, settings }: { battle: Battle; settings: Settings }): JSX.Element | null {
  const { mission, scenario, replay, scoreToBeat, attempt } = battle;
  const status = battle.playback?.snapshot.frame.mission;
  const report = attempt?.report;
  if (!status?.outcome || !attempt || !report) return null;
  const { outcome, score, wave, hits, shots, destroyed } = status;
  const { defeat, drive } = report.debrief;
  const figures = figuresOf(status);
  const isWon = outcome === "won";
  const next = isWon ? nextMission(mission) : undefined;
  const back = wayBack(mission);
  const storageFault = replayStore.notice ?? drivingStore().notice;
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
        {attempt.study?.finding && <StudyResult finding={attempt.study.finding} drive={drive} />}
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
          <a href={linkToReplay(recentKey(attempt.startedAt))}>Watch replay</a>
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
