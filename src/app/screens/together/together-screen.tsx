import "./together.css";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { hideLoadingNotice } from "../../fault.ts";
import type { Host } from "../../host.ts";
import { useOtherTabs } from "../../storage/use-other-tabs.ts";
import { Door } from "./door.tsx";
import { Lobby } from "./lobby.tsx";
import { MatchScreen } from "./match-screen.tsx";
import { Visit } from "./visit.ts";

/** A room, from its door through its lobby to its matches. It reads the `code` once, so give it that as its key. */
export function TogetherScreen({ host, code }: { host: Host; code: string }): JSX.Element {
  useOtherTabs(host.store);
  // A link that is pasted into a chat often takes the sentence's punctuation with it.
  const visit = useMemo(() => new Visit(host.store, code.replace(/[.,;:!?)]+$/, "") || undefined), []);
  useLayoutEffect(() => {
    hideLoadingNotice();
    return () => visit.client.leave();
  }, []);
  void visit.changes;
  const { match, state } = visit.client;
  if (match && match !== visit.dismissed) return <MatchScreen key={match.id} host={host} visit={visit} link={match} />;
  return state === "open" || state === "reconnecting" ? <Lobby host={host} visit={visit} /> : <Door visit={visit} />;
}
