import type { JSX } from "preact";
import { Menu } from "../../../ui/menu.tsx";
import { useSidePages } from "../../fight/use-side-pages.tsx";
import { SaveReplay } from "../../replays/save-replay.tsx";
import type { Match } from "./match.ts";
import type { Visit } from "./visit.ts";

export function MatchMenu({ match }: { match: Match }): JSX.Element {
  const { buttons, page } = useSidePages(match);
  if (page) return page;
  return (
    <Menu name="Menu" onBack={() => match.play()}>
      <h2>The match goes on</h2>
      <p class="quiet">Your tank stands still while this is open. If you leave, a bot takes it.</p>
      <div class="actions">
        <button type="button" class="primary" data-first onClick={() => match.play()}>
          Back to the fight
        </button>
        <a href="#/">Leave</a>
      </div>
      {buttons}
    </Menu>
  );
}

/** Nothing once the room has gone. */
export function ToLobby({ visit }: { visit: Visit }): JSX.Element | null {
  const { state, match } = visit.client;
  if (state !== "open" && state !== "reconnecting") return null;
  return (
    <button type="button" onClick={() => Object.assign(visit, { dismissed: match })}>
      To the lobby
    </button>
  );
}

/** A match that cannot go on for this player. With no `match`, it could not begin. */
export function Stopped({ reason, match, visit }: { reason: string; match?: Match; visit: Visit }): JSX.Element {
  const isDesync = match?.link.desync?.seats.includes(match.link.seat);
  return (
    <Menu name="Stopped">
      <h2>{isDesync ? "Out of step" : "The match cannot go on"}</h2>
      <p role="alert" class="cause">
        {reason}
      </p>
      {match?.playback && (
        <p class="quiet">
          The replay so far is kept under Replays. {isDesync && "Save it on each side, to see where they part."}
        </p>
      )}
      <div class="actions">
        {match?.playback && <SaveReplay attempt={match.attempt} />}
        <ToLobby visit={visit} />
        <a href="#/" data-first>
          To the title
        </a>
      </div>
    </Menu>
  );
}
