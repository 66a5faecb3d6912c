import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { MISSIONS } from "../../../game/campaign/campaign.ts";
import { clockTime } from "../../../game/campaign/medals.ts";
import { DEFEATS } from "../../../protocol/status.ts";
import { ConfirmButton } from "../../../ui/confirm-button.tsx";
import { FileButton } from "../../../ui/file-button.tsx";
import { Menu } from "../../../ui/menu.tsx";
import { FaultText } from "../../../ui/notice.tsx";
import { openFiles } from "../../files/open-files.tsx";
import { MenuPrompts } from "../../input/menu-prompts.tsx";
import type { ReplayEntry } from "../../replays/entry.ts";
import { linkToReplay } from "../../replays/open.ts";
import { saveReplayFile } from "../../replays/save-replay.tsx";
import { isRecent, replayStore } from "../../replays/store.ts";

const OUTCOMES: Record<string, string> = { won: "Victory", ...DEFEATS };

export function outcomeName(outcome: string | null): string {
  return outcome === null ? "Given up" : (OUTCOMES[outcome] ?? "Lost");
}

/** The missions in their order, and then the endless ones. */
function placeOf({ mission }: ReplayEntry): number {
  const place = MISSIONS.findIndex(({ id }) => id === mission);
  return place < 0 ? MISSIONS.length : place;
}

function Rows({ rows, onRemove }: { rows: [string, ReplayEntry][]; onRemove(key: string): void }): JSX.Element {
  return (
    <ul>
      {rows.map(([key, entry]) => {
        const { name, difficulty, outcome, time, score, startedAt, file, mission } = entry;
        const isScored = mission !== null && placeOf(entry) === MISSIONS.length;
        return (
          <li key={key} class="row">
            <a href={linkToReplay(key)} data-first title={new Date(startedAt).toLocaleString()}>
              <b>{name}</b> <small class="quiet">{difficulty}</small>
              <span class={outcome === "won" ? "won" : "quiet"}>
                {isScored ? `Score ${score}` : outcomeName(outcome)}
              </span>
              <span>{clockTime(time)}</span>
            </a>
            <button type="button" aria-label={`Save ${name}`} onClick={() => saveReplayFile(name, file)}>
              Save
            </button>
            <ConfirmButton action="Delete" what={name} onConfirm={() => onRemove(key)} />
          </li>
        );
      })}
    </ul>
  );
}

/** The kept replays, and a way to open a file. `fault` says why the last one asked for is not on show. */
export function ReplayList({ fault }: { fault?: string }): JSX.Element | null {
  const [entries, setEntries] = useState<[string, ReplayEntry][]>();
  const load = async (): Promise<void> => setEntries([...(await replayStore.list())]);
  useEffect(() => void load(), []);
  if (!entries) return null;
  const sections = {
    "Best at each mission": entries.filter(([key]) => !isRecent(key)).sort(([, a], [, b]) => placeOf(a) - placeOf(b)),
    "Latest goes": entries.filter(([key]) => isRecent(key)).sort(([, a], [, b]) => b.startedAt - a.startedAt),
  };
  return (
    <div class="replay-list">
      <Menu name="Replays" onBack={() => location.assign("#/")}>
        <h2>Replays</h2>
        <FaultText text={fault} />
        <FaultText text={replayStore.notice} />
        {entries.length === 0 && (
          <p>Every attempt at a mission is recorded. Your best and your latest will be listed here.</p>
        )}
        <div class="sections">
          {Object.entries(sections).map(
            ([heading, rows]) =>
              rows.length > 0 && (
                <section key={heading} aria-label={heading}>
                  <h3>{heading}</h3>
                  <Rows rows={rows} onRemove={(key) => replayStore.remove(key).then(load)} />
                </section>
              ),
          )}
        </div>
        <p class="quiet">To watch a saved replay, drop its file on any screen.</p>
        <div class="actions">
          <FileButton data-first onFiles={(files) => openFiles(files, "replay")}>
            Open a file
          </FileButton>
          <a href="#/play">Missions</a>
          <a href="#/">Back</a>
          <MenuPrompts />
        </div>
      </Menu>
    </div>
  );
}
