import "./sentries.css";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { convoysOf } from "../../../../game/sentries/convoys.ts";
import { SENTRY_PREDICTORS, type SentryPredictor } from "../../../../game/sentries/deployment.ts";
import { type Placement, sentryReload } from "../../../../game/sentries/placement.ts";
import { Menu } from "../../../../ui/menu.tsx";
import { Segments } from "../../../../ui/segments.tsx";
import { useWindowEvent } from "../../../../ui/use-window-event.ts";
import { Button } from "../../../input/buttons.ts";
import { MenuPrompts } from "../../../input/menu-prompts.tsx";
import { pad } from "../../../input/pad.ts";
import { Prompt } from "../../../input/prompt.tsx";
import type { Playback } from "../../../workers/playback.ts";
import type { Battle } from "../battle.ts";
import { convoySign, SentryMap } from "./sentry-map.tsx";
import { useCarrying } from "./use-carrying.ts";

const SUITS: Record<SentryPredictor, string> = {
  direct: "DIRECT fires at where a tank is now. It hits what stands still.",
  linear: "LINEAR expects a tank to drive straight on. It hits along straight roads.",
  turn: "TURN expects a tank to hold its curve. It hits on long, steady bends.",
  learned: "LEARNED expects what it has seen before. It hits what repeats itself, after watching for a while.",
};

/** Where the player places each sentry and picks its predictor. */
export function PlacementMenu({ battle, playback }: { battle: Battle; playback: Playback }): JSX.Element {
  const { scenario, deployment } = battle;
  const { placements } = deployment;
  const convoys = useMemo(() => convoysOf(playback.scene, scenario), [playback, scenario]);
  const carrying = useCarrying(deployment, playback.scene.terrain.size);
  const { selected, spot, fault } = carrying;
  const reloadOf = ({ tank, predictor }: Placement): number => {
    const { gunner } = scenario.tanks[tank];
    return gunner ? sentryReload(gunner, predictor) : 0;
  };
  const move = (sentry: number): void => {
    if (!spot || sentry !== selected) carrying.carry(placements[sentry].position, sentry);
    else carrying.finish();
  };
  const start = (): void => void (carrying.finish() && battle.deploy());
  const goBack = (): void => {
    carrying.drop();
    battle.brief();
  };
  useWindowEvent("padpress", (event) => {
    if (event.defaultPrevented || event.detail.button !== Button.start) return;
    event.preventDefault();
    start();
  });
  return (
    <Menu name="Sentries" wide onBack={goBack}>
      <div class="placement">
        <SentryMap
          playback={playback}
          convoys={convoys}
          placements={placements}
          selected={selected}
          carried={spot && { spot, isAllowed: !fault }}
          onPick={(spot, sentry) => carrying.carry(spot, sentry)}
          onDrag={(spot) => carrying.carry(spot)}
          onDrop={() => carrying.drop()}
        />
        <div>
          <h2>Place your sentries</h2>
          <ul class="convoys" aria-label="The coming enemies">
            {convoys.map(({ manner, count, waves }, index) => (
              <li key={index}>
                <b style={{ background: convoySign(index).colour }}>{convoySign(index).letter}</b>
                <span>
                  {count > 1 ? count : "One of the"} {manner},{" "}
                  <small>
                    {waves.length > 1 ? "waves" : "wave"} {waves.join(", ")}
                  </small>
                </span>
              </li>
            ))}
          </ul>
          {placements.map((placement, index) => (
            <div
              key={placement.tank}
              class={index === selected ? "row sentry-row selected" : "row sentry-row"}
              onFocusIn={() => index !== carrying.selected && carrying.select(index)}
            >
              <button
                type="button"
                data-first={index === 0 || undefined}
                aria-pressed={index === selected && spot !== undefined}
                onClick={() => move(index)}
              >
                Sentry {index + 1}
              </button>
              <Segments
                label={`Sentry ${index + 1} aims`}
                values={SENTRY_PREDICTORS}
                name={(predictor) => predictor.toUpperCase()}
                value={placement.predictor as SentryPredictor}
                onChange={(predictor) => {
                  placement.predictor = predictor;
                  carrying.select(index);
                }}
              />
              <small class="quiet">{reloadOf(placement).toFixed(1)} s reload</small>
            </div>
          ))}
          <p class="note">{SUITS[placements[selected].predictor as SentryPredictor]}</p>
          <p class={fault ? "fault note" : "note"} role="status">
            {fault ? (
              `${fault}.`
            ) : spot ? (
              <>
                <Prompt keys="Arrows" button="Left stick" /> move it <Prompt keys="Enter" button={Button.south} /> sets
                it down
              </>
            ) : (
              `${pad.inUse ? "Choose each sentry, and carry it" : "Drag each sentry"} to where its circle, which is its reach, covers a road.`
            )}
          </p>
          <div class="actions">
            <button type="button" class="primary" onClick={start}>
              Start
            </button>
            <button type="button" onClick={goBack}>
              Briefing
            </button>
            <MenuPrompts />
          </div>
        </div>
      </div>
    </Menu>
  );
}
