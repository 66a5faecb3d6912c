import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { matchScenario } from "../../../game/together/scenario.ts";
import type { MatchLink } from "../../../net/match-link.ts";
import { Menu } from "../../../ui/menu.tsx";
import { Meter } from "../../../ui/meter.tsx";
import { FightScreen } from "../../fight/fight-screen.tsx";
import { UpgradeMenu } from "../../fight/upgrade-menu.tsx";
import type { Host } from "../../host.ts";
import { Match } from "./match.ts";
import { MatchMenu, Stopped } from "./match-menu.tsx";
import { MatchResults } from "./match-results.tsx";
import type { Visit } from "./visit.ts";
import { desyncText } from "./wording.ts";

function openMatch(host: Host, { client }: Visit, link: MatchLink): Match | Error {
  try {
    return new Match(host, matchScenario(link.setup), link, client);
  } catch (error) {
    return error as Error;
  }
}

function noteOn({ link, client }: Match, seat: number): string | undefined {
  const { seats } = client.lobby;
  if (seat === link.seat) return `${client.ping} ms · keys take ${Math.round(client.ping + link.turns.delay)} ms`;
  if (link.control[seat] === "idle") return "lagging";
  // The lobby's seats move up when somebody leaves.
  const ping = seats.length === link.setup.seats.length ? seats[seat].ping : null;
  return ping === null ? undefined : `${ping} ms`;
}

function Waiting({ match }: { match: Match }): JSX.Element {
  const { progress, playback } = match;
  return (
    <div class="waiting">
      <Menu name="Waiting">
        <h3>{match.scenario.name}</h3>
        <h2 aria-live="polite">
          {progress !== undefined ? "Catching up…" : playback ? "Waiting for the others…" : "Loading…"}
        </h2>
        {progress !== undefined && (
          <>
            <div role="progressbar" aria-label="Catching up" aria-valuenow={Math.round(100 * progress)}>
              <Meter fraction={progress} />
            </div>
            <p class="quiet">A bot has your tank until you are back.</p>
          </>
        )}
        <div class="actions">
          <a href="#/">Leave</a>
        </div>
      </Menu>
    </div>
  );
}

function Menus({ match, visit }: { match: Match; visit: Visit }): JSX.Element {
  const { phase, fault, link, client } = match;
  if (fault) return <Stopped reason={fault.message} match={match} visit={visit} />;
  if (phase === "briefing" || match.progress !== undefined) return <Waiting match={match} />;
  if (phase === "results") return <MatchResults match={match} visit={visit} />;
  const trouble = client.state === "reconnecting" ? "The connection has dropped. Trying again…" : desyncText(link);
  return (
    <>
      {trouble && (
        <p class="panel trouble" role="alert">
          {trouble}
        </p>
      )}
      {phase === "choosing" && <UpgradeMenu fight={match} />}
      {phase === "paused" && <MatchMenu match={match} />}
    </>
  );
}

export function MatchScreen({ host, visit, link }: { host: Host; visit: Visit; link: MatchLink }): JSX.Element {
  const match = useMemo(() => openMatch(host, visit, link), []);
  if (match instanceof Error) return <Stopped reason={match.message} visit={visit} />;
  return (
    <FightScreen
      fight={match}
      menus={() => <Menus match={match} visit={visit} />}
      noteOf={(seat) => noteOn(match, seat)}
    />
  );
}
