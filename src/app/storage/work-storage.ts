import { openDB } from "idb";
import { observe } from "../observe.ts";
import { type KeyValueStorage, keysUnder, storedKeys } from "./store.ts";

/** Texts by key, which outlast the page. Writing an empty one deletes it. */
export type Database = { read(): Promise<[string, string][]>; write(key: string, text: string): Promise<unknown> };

const NAME = "deflection.work";
const TABLE = "texts";
/** Before the key of a text that waits in localStorage for the database to have it. */
const JOURNAL = "deflection.unwritten:";
/** What earlier releases kept in localStorage. */
const MOVED = /^deflection\.(sandbox|results\.[a-z]+)$/;
const FULL =
  "This browser's storage is full, so your latest work may last only until the page closes. Save it as a file, or delete results or drives to make room.";
const FORBIDDEN =
  "This browser is not letting Deflection store your work, so it may last only until the page closes. Save it as a file.";

/**
 * The user's work, in IndexedDB. It is all read at the start, so that it can be used without waiting. A page that closes
 * takes its unfinished transactions with it, so each text is also in localStorage until its own has ended.
 */
export class WorkStorage implements KeyValueStorage {
  /** What the user should be told, if anything. */
  notice: string | undefined;
  /** How many changes other tabs have made. */
  heard = 0;
  /** Called with each of this tab's changes. */
  onChange: ((key: string, text: string) => void) | undefined;
  private readonly texts = new Map<string, string>();
  private readonly refused = new Set<string>();
  /** A database that could not be read is never written over. */
  private isRead = false;

  constructor(
    private readonly database: Database,
    private readonly local: () => KeyValueStorage,
  ) {
    observe(this);
  }

  get length(): number {
    return this.keys.length;
  }

  private get keys(): string[] {
    return [...this.texts.keys()].filter((key) => this.getItem(key));
  }

  get hasUnsavedWork(): boolean {
    return this.refused.size > 0;
  }

  async load(): Promise<void> {
    const stored = await this.database.read().catch(() => undefined);
    this.isRead = stored !== undefined;
    for (const [key, text] of stored ?? []) if (!this.texts.has(key)) this.texts.set(key, text);
    const left = this.withLocal((local) => storedKeys(local).map((key) => [key, String(local.getItem(key))]));
    for (const [key, text] of left ?? []) if (key.startsWith(JOURNAL)) void this.write(key.slice(JOURNAL.length), text);
    for (const [key, text] of left ?? []) if (MOVED.test(key)) await this.move(key, text);
  }

  key(index: number): string | null {
    return this.keys[index] ?? null;
  }

  getItem(key: string): string | null {
    return this.texts.get(key) || null;
  }

  setItem(key: string, text: string): void {
    if (text === this.texts.get(key)) return;
    this.onChange?.(key, text);
    void this.write(key, text);
  }

  removeItem(key: string): void {
    this.setItem(key, "");
  }

  /** Takes in another tab's change. */
  hear(key: string, text: string): void {
    this.texts.set(key, text);
    this.heard++;
  }

  /** A tab of an earlier release may have stored more since the last move. That goes beside what is here, not over it. */
  private async move(key: string, text: string): Promise<void> {
    const same = keysUnder(this, key).find((other) => this.getItem(other) === text);
    const place = same ?? (this.getItem(key) ? `${key}.${Date.now()}` : key);
    if (await this.write(place, text)) this.withLocal((local) => local.removeItem(key));
  }

  /** Says whether the database took it. */
  private async write(key: string, text: string): Promise<boolean> {
    const clearJournal = (): void => this.withLocal((local) => local.removeItem(JOURNAL + key));
    this.texts.set(key, text);
    if (!this.isRead) return this.refuse(key, FORBIDDEN);
    clearJournal();
    this.withLocal((local) => local.setItem(JOURNAL + key, text));
    try {
      await this.database.write(key, text);
    } catch (error) {
      return this.refuse(key, Object(error).name === "QuotaExceededError" ? FULL : FORBIDDEN);
    }
    if (this.texts.get(key) === text) clearJournal();
    if (this.refused.delete(key) && !this.hasUnsavedWork) this.notice = undefined;
    // A deletion may have made room.
    if (text === "") for (const other of this.refused) void this.write(other, this.texts.get(other) ?? "");
    return true;
  }

  private refuse(key: string, notice: string): false {
    if (!this.refused.has(key)) this.notice = notice;
    this.refused.add(key);
    return false;
  }

  /** It may be full or forbidden, and the database does without it. */
  private withLocal<Result>(use: (local: KeyValueStorage) => Result): Result | undefined {
    try {
      return use(this.local());
    } catch {
      return undefined;
    }
  }
}

function browserDatabase(): Database {
  const connect = async () => openDB(NAME, 1, { upgrade: (empty) => empty.createObjectStore(TABLE) });
  /** A connection that is kept open can be closed by the browser, and would block a later release's upgrade. */
  async function connected<Result>(use: (database: Awaited<ReturnType<typeof connect>>) => Promise<Result>) {
    const database = await connect();
    return use(database).finally(() => database.close());
  }
  return {
    read: () =>
      connected(async (database) => {
        const { store } = database.transaction(TABLE);
        const [keys, texts] = await Promise.all([store.getAllKeys(), store.getAll()]);
        return keys.map((key, index) => [String(key), texts[index]]);
      }),
    write: (key, text) =>
      connected<unknown>((database) => (text ? database.put(TABLE, text, key) : database.delete(TABLE, key))),
  };
}

export const workStorage: WorkStorage = new WorkStorage(browserDatabase(), () => localStorage);

/** Reads the page's stored work, and from then on shares changes with other tabs. */
export function openWorkStorage(): Promise<void> {
  const tabs = new BroadcastChannel(NAME);
  tabs.onmessage = ({ data: [key, text] }) => workStorage.hear(key, text);
  let hasAsked = false;
  workStorage.onChange = (key, text) => {
    tabs.postMessage([key, text]);
    // Otherwise a browser that is short of space may clear it all. Only a secure page can ask.
    if (!hasAsked) navigator.storage?.persist().catch(() => false);
    hasAsked = true;
  };
  addEventListener("beforeunload", (event) => workStorage.hasUnsavedWork && event.preventDefault());
  return workStorage.load();
}
