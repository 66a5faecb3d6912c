import type { JSX } from "preact";
import { DEFEATS } from "../../protocol/status.ts";
import { Figures } from "../../ui/figures.tsx";
import { Menu } from "../../ui/menu.tsx";
import type { Settings } from "../storage/format.ts";
import { keyName } from "../storage/preferences.ts";
import type { Battle } from "./battle.ts";
import { CAMPAIGN, clockTime, ENDLESS, figuresOf, linkTo, medalsFor } from "./campaign.ts";
import { Medals } from "./medals.tsx";

export function Results({ battle, settings }: { battle: Battle; settings: Settings }): JSX.Element | null {
  const { mission, scenario, replay, scoreToBeat } = battle;
  const status = battle.playback?.snapshot.frame.mission;
  if (!status?.outcome) return null;
  const { outcome, score, wave, hits, shots, destroyed } = status;
  const figures = figuresOf(status);
  const endless = mission === ENDLESS;
  const next = outcome === "won" && !endless ? (CAMPAIGN[CAMPAIGN.indexOf(mission) + 1] ?? ENDLESS) : undefined;
  const facts = {
    ...(endless && {
      Score: score > scoreToBeat ? `${score}, a new best` : `${score} (best ${scoreToBeat})`,
      Wave: wave,
    }),
    Time: clockTime(figures.time),
    Accuracy: `${Math.round(100 * figures.accuracy)}% (${hits} of ${shots})`,
    Destroyed: destroyed,
  };
  return (
    <Menu name="Results" aside={replay !== undefined} onBack={() => location.assign("#/play")}>
      <h3>
        {scenario.name} · {battle.difficulty}
      </h3>
      <h2>{outcome !== "won" ? DEFEATS[outcome] : next === ENDLESS ? "Campaign complete" : "Victory"}</h2>
      {replay && <p>{replay.explanation}</p>}
      <Figures of={facts} />
      {next && <Medals named medals={medalsFor(scenario, figures)} />}
      <div class="actions">
        {next && (
          <a href={linkTo(next)} class="primary" data-first>
            {next === ENDLESS ? "Try endless" : "Next mission"}
          </a>
        )}
        <button type="button" class={next ? "" : "primary"} data-first onClick={() => battle.retry()}>
          Retry <kbd>{keyName(settings, "retry")}</kbd>
        </button>
        <a href="#/play">Missions</a>
      </div>
    </Menu>
  );
}
