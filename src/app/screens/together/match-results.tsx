import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { isScored } from "../../../game/campaign/goal.ts";
import { factsOf } from "../../../game/debrief/facts.ts";
import { DEFEATS } from "../../../protocol/status.ts";
import { Figures } from "../../../ui/figures.tsx";
import { Menu } from "../../../ui/menu.tsx";
import { FaultText } from "../../../ui/notice.tsx";
import { Advice, DebriefSections } from "../../debrief/debrief-panel.tsx";
import { DuelDebriefPanel } from "../../debrief/duel-panel.tsx";
import { teamDoes } from "../../fight/hud/banner.tsx";
import { Roster } from "../../fight/hud/roster.tsx";
import { SaveReplay } from "../../replays/save-replay.tsx";
import type { Match } from "./match.ts";
import { ToLobby } from "./match-menu.tsx";
import type { Visit } from "./visit.ts";
import { desyncText, listOf } from "./wording.ts";

function rematchNote({ client: { lobby, seat, state, reason } }: Match, hasNewGame: boolean): string {
  if (state !== "open") return reason;
  if (hasNewGame && seat !== lobby.host)
    return `${lobby.seats[lobby.host].name} is choosing another game in the lobby.`;
  const people = lobby.seats.filter(({ isBot, isPresent }) => !isBot && isPresent);
  const namesOf = (wants: boolean): string[] =>
    people.flatMap(({ name, wantsRematch }) => (wantsRematch === wants ? name : []));
  const keen = namesOf(true);
  if (lobby.seats[seat]?.wantsRematch) return `Waiting for ${listOf(namesOf(false)) || "the match to end"}…`;
  return keen.length > 0 ? `${listOf(keen)} ${keen.length > 1 ? "want" : "wants"} a rematch.` : "";
}

export function MatchResults({ match, visit }: { match: Match; visit: Visit }): JSX.Element | null {
  const { playback, attempt, scenario, client, link } = match;
  const { game } = client.lobby;
  // This renders in every frame, and a hosted game holds a whole scenario.
  const hasNewGame = useMemo(() => JSON.stringify(game) !== JSON.stringify(link.setup.game), [game]);
  const status = playback?.snapshot.frame.mission;
  const frames = attempt?.frames;
  if (!playback || !status?.outcome || !frames) return null;
  const { scene, snapshot } = playback;
  const { outcome, duel, score, wave } = status;
  const report = duel ? undefined : attempt.report;
  const winner = outcome === "time-up" ? -1 : (duel?.roundWinner ?? -1);
  const defeat = outcome === "wrecked" ? "You were all knocked out" : outcome !== "won" && DEFEATS[outcome];
  const isOnArmour =
    winner >= 0 && scene.players.some((tank) => scene.tanks[tank].team !== winner && snapshot.health(tank) > 0);
  const facts = { ...(isScored(scenario) && { Score: score, Wave: wave }), ...factsOf(frames) };
  return (
    <div class={duel ? "results of-duel" : "results"} data-hash={playback.latest.hash ?? undefined}>
      <Menu name="Results">
        <h3>{duel ? scenario.name : `${scenario.name} · ${match.difficulty}`}</h3>
        <h2>{winner >= 0 ? teamDoes(scene, winner, "win") : defeat || "Victory"}</h2>
        {isOnArmour && <p class="quiet">Time ran out, so most armour took the round.</p>}
        <Roster scene={scene} snapshot={snapshot} rounds={scenario.mission?.rounds ?? 1} />
        {report && <Advice debrief={report.debrief} />}
        <Figures of={facts} />
        <div class="actions">
          <button
            type="button"
            class="primary"
            data-first
            disabled={client.state !== "open"}
            onClick={() => match.retry()}
          >
            Rematch
          </button>
          <ToLobby visit={visit} />
          <a href="#/">Leave</a>
        </div>
        <p role="status" class="quiet">
          {rematchNote(match, hasNewGame)}
        </p>
        <FaultText text={client.notice || desyncText(link)} />
        <div class="actions minor">
          <SaveReplay attempt={attempt} />
        </div>
      </Menu>
      <aside class="panel" aria-label="Debrief">
        {report ? <DebriefSections {...report} /> : <DuelDebriefPanel frames={frames} />}
      </aside>
    </div>
  );
}
