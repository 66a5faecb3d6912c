import type { JSX } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { rulesOf, storyOf } from "../../../game/campaign/goal.ts";
import { matchScenario } from "../../../game/together/scenario.ts";
import type { Lobby as LobbyState } from "../../../net/room-client.ts";
import { ROUND_TIME } from "../../../protocol/rules.ts";
import type { Scenario } from "../../../scenario/schema.ts";
import { CopyButton } from "../../../ui/copy-button.tsx";
import { Menu } from "../../../ui/menu.tsx";
import { FaultText } from "../../../ui/notice.tsx";
import type { Host } from "../../host.ts";
import { useRenderLoop } from "../../use-render-loop.ts";
import { Backdrop } from "../../viewer/backdrop.ts";
import { GameChoice } from "./game-choice.tsx";
import { SeatList } from "./seat-list.tsx";
import type { Visit } from "./visit.ts";

/** Rem from the page's left edge to the right of the lobby, with a margin. */
const MENU_EDGE = 35;

/** The match as it would now begin, with an opponent for someone who is still alone. */
function previewOf({ game, seats }: LobbyState): Scenario | Error {
  const entrants = seats.map(({ name, team, isBot }) => ({ name, team, isBot }));
  if (entrants.length < 2) entrants.push({ name: "Nobody yet", team: 1, isBot: true });
  const isOneSided = entrants.every(({ team }) => team === entrants[0].team);
  try {
    const shown = game.mode === "duel" && isOneSided ? { ...game, inTeams: false } : game;
    return matchScenario({ game: shown, seed: 1, seats: entrants });
  } catch (error) {
    return error as Error;
  }
}

function Invitation({ link }: { link: string }): JSX.Element {
  const isLocal = /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
  return (
    <div class="invitation">
      <div class="row">
        <input
          readOnly
          aria-label="The room's link"
          value={link}
          onFocus={({ currentTarget }) => currentTarget.select()}
        />
        <CopyButton name="Copy link" text={link} />
      </div>
      <small class="quiet">
        {isLocal ? (
          <>
            This link works only on this computer. To play with others, start the game with <code>--host</code>, and
            open the address that it prints.
          </>
        ) : (
          "Whoever opens this link joins the room."
        )}
      </small>
    </div>
  );
}

export function Lobby({ host, visit }: { host: Host; visit: Visit }): JSX.Element {
  const { client } = visit;
  const { lobby, seat, state, notice } = client;
  const { game, seats, isPlaying } = lobby;
  const backdrop = useMemo(() => Object.assign(new Backdrop(host, MENU_EDGE), { shownLayers: new Set() }), []);
  useRenderLoop(host, backdrop);
  const sides = seats.map(({ team }) => (game.mode === "duel" && game.inTeams ? team : "-")).join("");
  const preview = useMemo(() => previewOf(lobby), [game, sides]);
  const scenario = preview instanceof Error ? undefined : preview;
  // Building a scene is slow, and rounds and difficulty change nothing that it shows.
  const place = game.mode === "duel" ? game.arena : game.mode === "co-op" ? game.mission : game.scenario;
  useLayoutEffect(() => {
    if (scenario) backdrop.show({ scenario: { ...scenario, duration: 0 }, as: "new" });
  }, [place, sides]);

  const isHost = seat === lobby.host;
  const waitingFor = isPlaying ? "The match is still going on." : `${seats[lobby.host]?.name} will start the match.`;
  return (
    <div class="lobby" data-seats={seats.length}>
      <Menu name="Lobby">
        <h2>Play together</h2>
        <Invitation link={visit.link} />
        <SeatList visit={visit} />
        <GameChoice game={game} onChange={isHost && !isPlaying ? (chosen) => client.setGame(chosen) : undefined} />
        {scenario && (
          <p class="quiet story">
            {storyOf(scenario)} {game.mode === "hosted" && rulesOf(scenario)}
            {game.mode === "duel" && `After ${ROUND_TIME} s, most armour takes the round.`}
          </p>
        )}
        <FaultText
          text={
            state === "reconnecting"
              ? "The connection has dropped. Trying again…"
              : notice || (preview instanceof Error && preview.message)
          }
        />
        <div class="actions">
          {isHost && !isPlaying && (
            <button type="button" class="primary" data-first disabled={!scenario} onClick={() => client.start()}>
              Start
            </button>
          )}
          <a href="#/">Leave</a>
          {(!isHost || isPlaying) && seat >= 0 && <p role="status">{waitingFor}</p>}
        </div>
      </Menu>
    </div>
  );
}
