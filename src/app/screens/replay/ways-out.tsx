import type { JSX } from "preact";
import { findMission } from "../../../game/campaign/campaign.ts";
import { currentDetour } from "../../replays/detour.ts";
import { LIST_ROUTE, type Loaded } from "../../replays/open.ts";
import { saveReplayFile } from "../../replays/save-replay.tsx";
import { linkTo, wayBack, wayOn } from "../../routes.ts";

/** Where a replay leads: back to the results that it was opened from, into its mission again, or on to the next. */
export function WaysOut({ loaded: { frames, file, mission: id } }: { loaded: Loaded }): JSX.Element {
  const detour = currentDetour();
  const mission = detour?.mission ?? findMission(id ?? "");
  const status = frames.statusAt(frames.ticks).mission;
  const next = mission && status?.outcome === "won" ? wayOn(mission) : undefined;
  const back = mission ? wayBack(mission) : status && { link: "#/play", name: "Missions" };
  const retry = (): void => {
    if (detour) detour.retries = true;
  };
  return (
    <nav class="ways-out" aria-label="Ways out">
      {next && (
        <a href={next.link} class="primary">
          {next.name}
        </a>
      )}
      {mission && (
        <a href={detour?.results ?? linkTo(mission)} class={next ? undefined : "primary"} onClick={retry}>
          Retry
        </a>
      )}
      {detour && <a href={detour.results}>Results</a>}
      {back && <a href={back.link}>{back.link === "#/" ? "Title" : back.name}</a>}
      <a href={LIST_ROUTE}>Replays</a>
      <button type="button" onClick={() => saveReplayFile(frames.scene.name, file)}>
        Save
      </button>
    </nav>
  );
}
