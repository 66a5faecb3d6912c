import { type IDBPObjectStore, openDB } from "idb";
import { ENTRY_VERSION, entrySchema, isBetter, type ReplayEntry, type ReplaySummary } from "./entry.ts";

/** How many of the latest attempts are kept, however they went. */
const MOST_RECENT = 10;

export const recentKey = (startedAt: number): string => `go.${startedAt}`;
export const isRecent = (key: string): boolean => key.startsWith("go.");

const TABLE = "replays";

/** Runs `use` as one transaction on the kept replays: all of it happens, or none. */
async function transact<Result>(use: (table: Table) => Promise<Result>): Promise<Result> {
  const database = await openDB("deflection.replays", 1, { upgrade: (empty) => empty.createObjectStore(TABLE) });
  const { store, done } = database.transaction(TABLE, "readwrite");
  const [result] = await Promise.all([use(store), done]).finally(() => database.close());
  return result;
}

type Table = IDBPObjectStore<unknown, [typeof TABLE], typeof TABLE, "readwrite">;

const FAULTS: Record<string, string> = {
  QuotaExceededError: "This browser's storage is full",
  VersionError: "A newer Deflection stored your replays, and they have been left as they are",
};

/** A stored value that this release cannot read is left as it is. */
function replaces(entry: ReplayEntry, stored: unknown): boolean {
  if (stored === undefined) return true;
  const { data: best } = entrySchema.safeParse(stored);
  return best !== undefined && (best.startedAt === entry.startedAt || isBetter(entry, best));
}

/** The replays kept in the browser: the best attempt at each mission and difficulty, and the latest few. */
class ReplayStore {
  /** What the user should be told, if anything. */
  notice: string | undefined;
  /** Those that could not be stored. They last until the page closes. */
  private readonly unstored = new Map<string, ReplayEntry>();
  private writing: Promise<unknown> = Promise.resolve();

  keep(summary: ReplaySummary, pack: () => Promise<ReplayEntry["file"]>): void {
    const store = async (): Promise<void> => {
      const entry: ReplayEntry = { version: ENTRY_VERSION, ...summary, file: await pack() };
      const { mission, difficulty, startedAt } = entry;
      // The best comes first, in case there is room for only one.
      if (mission !== null) await this.put(`best.${mission}.${difficulty}`, entry);
      await this.put(recentKey(startedAt), entry);
    };
    this.writing = this.writing.then(store).catch((error: Error) => {
      this.notice = error.message;
    });
  }

  /** By key. */
  async list(): Promise<Map<string, ReplayEntry>> {
    await this.writing;
    const [keys, values] = await transact((table) => Promise.all([table.getAllKeys(), table.getAll()])).catch(
      (error) => {
        this.explain(error);
        return [[], []];
      },
    );
    const entries = new Map<string, ReplayEntry>();
    for (const [index, key] of keys.entries()) {
      const { data: entry } = entrySchema.safeParse(values[index]);
      if (entry) entries.set(String(key), entry);
    }
    if (entries.size < keys.length)
      this.notice = "Some kept replays are damaged, or from a newer Deflection. They have been left as they are.";
    for (const [key, entry] of this.unstored) if (replaces(entry, entries.get(key))) entries.set(key, entry);
    return entries;
  }

  async remove(key: string): Promise<void> {
    this.unstored.delete(key);
    await transact((table) => table.delete(key)).catch((error) => this.explain(error));
  }

  private async put(key: string, entry: ReplayEntry): Promise<void> {
    try {
      await transact(async (table) => {
        if (replaces(entry, await table.get(key))) await table.put(entry, key);
        const recent = (await table.getAllKeys()).map(String).filter(isRecent);
        for (const old of recent.slice(0, -MOST_RECENT)) await table.delete(old);
      });
    } catch (error) {
      if (replaces(entry, this.unstored.get(key))) this.unstored.set(key, entry);
      this.explain(error);
    }
  }

  private explain(error: unknown): void {
    const fault = FAULTS[Object(error).name] ?? "This browser is not letting Deflection store replays";
    this.notice = `${fault}. New replays will last only until the page closes, so save any that you want as files.`;
  }
}

export const replayStore: ReplayStore = new ReplayStore();
