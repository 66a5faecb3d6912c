import type * as z from "zod";
import { observe } from "../observe.ts";

/** One kind of stored thing. Its schema fills in everything but the version. `what` names it to the user. */
export type StoredFormat<Data> = {
  key: string;
  version: number;
  schema: z.ZodType<Data>;
  what: string;
  /** By version: what turns data of that version into the next. If one throws, the data counts as damaged. */
  migrations?: Record<number, (old: unknown) => unknown>;
};

export type KeyValueStorage = Pick<Storage, "getItem" | "setItem" | "removeItem" | "key" | "length">;

/** The key itself and those that add a number to it, as far as they are in use. */
export function keysUnder(storage: KeyValueStorage, base: string): string[] {
  return storedKeys(storage).filter((key) => key.startsWith(base) && /^(\.\d+)?$/.test(key.slice(base.length)));
}

export function storedKeys(storage: KeyValueStorage): string[] {
  return Array.from({ length: storage.length }, (_, index) => String(storage.key(index)));
}

function parse(text: string, { version, migrations }: StoredFormat<unknown>): unknown {
  try {
    let value = JSON.parse(text);
    for (let from = value.version; from < version && migrations?.[from]; from++) value = migrations[from](value);
    return value;
  } catch {
    return undefined;
  }
}

/** Whatever goes wrong with storage, the page goes on working and nothing stored is overwritten. */
export class Store<Data> {
  save: Data;
  /** What the user should be told, if anything. */
  notice: string | undefined;
  private mayWrite = true;
  /** What was stored when a write last failed. For as long as it still is, `save` is the newer. */
  private outdated: string | null | undefined;

  /** Merely reaching for the browser's storage can throw, so it is given as a function. */
  constructor(
    private readonly format: StoredFormat<Data>,
    private readonly storage: () => KeyValueStorage = () => localStorage,
  ) {
    this.save = format.schema.parse({ version: format.version });
    this.refresh();
    observe(this);
  }

  /** Takes in what another tab has stored. */
  refresh(): void {
    this.guarded(() => this.load());
  }

  /** Changes are made to what is stored now, which another tab may have added to. */
  update(change: (save: Data) => void): void {
    this.refresh();
    change(this.save);
    // Components see only an assignment.
    this.save = { ...this.save };
    this.guarded(() => this.write());
  }

  remove(): void {
    this.guarded(() => this.storage().removeItem(this.format.key));
  }

  private get refusal(): string {
    return `This browser is not letting Deflection store anything more, so changes to your ${this.format.what} may last only until the page closes.`;
  }

  /** Full storage may take the next write, which can be smaller. */
  private write(): void {
    const storage = this.storage();
    try {
      storage.setItem(this.format.key, JSON.stringify(this.save));
      if (this.outdated !== undefined) this.outdated = this.notice = undefined;
    } catch {
      if (this.outdated === undefined) this.notice = this.refusal;
      this.outdated = storage.getItem(this.format.key);
    }
  }

  private guarded(use: () => void): void {
    if (!this.mayWrite) return;
    try {
      use();
    } catch {
      this.stopWriting(this.refusal);
    }
  }

  private stopWriting(notice: string): void {
    this.mayWrite = false;
    this.notice = notice;
  }

  private load(): void {
    const text = this.storage().getItem(this.format.key);
    if (text === null || text === this.outdated) return;
    const value = parse(text, this.format);
    const read = this.format.schema.safeParse(value);
    const version = (value as { version?: unknown } | null | undefined)?.version;
    if (read.success) this.save = read.data;
    else if (typeof version === "number" && version > this.format.version)
      this.stopWriting(
        `A newer Deflection stored your ${this.format.what}. That has been left as it is, and nothing from this visit will be stored.`,
      );
    else this.setAside(text);
  }

  private setAside(text: string): void {
    const storage = this.storage();
    const { key, what } = this.format;
    let copy = 1;
    while (storage.getItem(`${key}.damaged-${copy}`) !== null) copy++;
    storage.setItem(`${key}.damaged-${copy}`, text);
    storage.removeItem(key);
    this.notice = `Your stored ${what} could not be read, so Deflection has started afresh. The old data is kept in this site's storage as ${key}.damaged-${copy}.`;
  }
}
