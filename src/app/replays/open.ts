import { checkSize } from "../../io/decode.ts";
import { InputError } from "../../io/error.ts";
import { MOST_REPLAY_BYTES, type OpenReplay, readReplay } from "../../replay/file.ts";
import { replayStore } from "./store.ts";

export const LIST_ROUTE = "#/replays";

/** A replay that is ready to watch, with the file that it came from. One that was kept has its `mission`'s id. */
export type Loaded = OpenReplay & { file: Uint8Array<ArrayBuffer>; mission?: string | null };

/** The last file that was opened. Each gets a new route, so that opening another replaces the one on show. */
const given: { count: number; loaded?: Loaded } = { count: 0 };

export const linkToReplay = (key: string): string => `${LIST_ROUTE}/${key}`;

/** Goes to watch a file. One that cannot be read throws an `InputError`, and leaves the screen as it is. */
export async function openReplayFile(chosen: File): Promise<void> {
  checkSize(chosen.size, chosen.name, MOST_REPLAY_BYTES);
  const file = new Uint8Array(await chosen.arrayBuffer());
  given.loaded = { ...(await readReplay(file, chosen.name)), file };
  location.assign(linkToReplay(`file.${++given.count}`));
}

/** The replay that a route names. */
export async function loadReplay(key: string): Promise<Loaded> {
  if (key === `file.${given.count}` && given.loaded) return given.loaded;
  const entry = (await replayStore.list()).get(key);
  if (!entry) throw new InputError("That replay is not kept in this browser. Open its file, if you have it.");
  return { ...(await readReplay(entry.file, entry.name)), file: entry.file, mission: entry.mission };
}
