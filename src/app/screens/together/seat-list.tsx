import type { JSX } from "preact";
import { teamOf } from "../../../game/together/duel.ts";
import { MOST_SEATS } from "../../../protocol/rules.ts";
import { Segments } from "../../../ui/segments.tsx";
import { TextField } from "../../../ui/text-field.tsx";
import { teamColours } from "../../../view/colour.ts";
import type { Visit } from "./visit.ts";

const TEAMS = [0, 1] as const;

export function SeatList({ visit }: { visit: Visit }): JSX.Element {
  const { client } = visit;
  const { game, seats, host, isPlaying } = client.lobby;
  const isHost = client.seat === host && !isPlaying;
  const inTeams = game.mode === "duel" && game.inTeams;
  const rename = (typed: unknown): boolean => {
    const name = String(typed).trim();
    if (name) visit.rename(name);
    return true;
  };
  return (
    <ul class="seats" aria-label="Players">
      {seats.map((entrant, seat) => {
        const { name, team, isBot, isPresent, ping } = entrant;
        const isOwn = seat === client.seat;
        const [colour] = teamColours([game.mode === "duel" ? teamOf(inTeams, entrant, seat) : "blue"]);
        const notes = [
          inTeams && !isOwn && !(isBot && isHost) && teamOf(true, entrant, seat),
          isOwn && "you",
          seat === host && "host",
          !isPresent && "away",
          ping !== null && `${ping} ms`,
        ];
        return (
          <li key={seat} class="row" style={{ borderColor: colour }}>
            {isOwn ? <TextField label="Your name" value={name} onCommit={rename} /> : <b>{name}</b>}
            <small class="quiet">{notes.filter(Boolean).join(" · ")}</small>
            {inTeams && (isOwn || (isBot && isHost)) && (
              <Segments
                label={`${name}'s team`}
                values={TEAMS}
                value={team}
                name={(each) => teamOf(true, { team: each }, seat)}
                onChange={(chosen) => client.chooseTeam(seat, chosen)}
              />
            )}
            {isHost && !isOwn && (
              <button type="button" aria-label={`Remove ${name}`} onClick={() => client.remove(seat)}>
                Remove
              </button>
            )}
          </li>
        );
      })}
      {seats.length < MOST_SEATS && (
        <li class="row free">
          <span class="quiet">Room for {MOST_SEATS - seats.length} more</span>
          {isHost && (
            <button type="button" onClick={() => client.addBot()}>
              Add a bot
            </button>
          )}
        </li>
      )}
    </ul>
  );
}
