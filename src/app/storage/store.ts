import { SAVE_VERSION, type Save, saveSchema } from "./format.ts";

const KEY = "deflection.save";

const NOTICES = {
  unavailable:
    "This browser is not letting Deflection store anything, so progress and settings will last only until the page closes.",
  damaged:
    "Your saved progress could not be read, so the game has started afresh. The old data is kept in this site's storage as",
  newer:
    "Your saved progress is from a newer Deflection. It has been left as it is, and nothing from this visit will be saved.",
};

type Shelf = Pick<Storage, "getItem" | "setItem" | "removeItem">;

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Progress and settings. Whatever goes wrong with storage, the game stays playable and nothing stored is overwritten. */
export class Store {
  save: Save = saveSchema.parse({ version: SAVE_VERSION });
  /** What the player should be told, if anything. */
  notice: string | undefined;
  private mayWrite = true;

  /** Merely reaching for the browser's storage can throw, so it is given as a function. */
  constructor(private readonly shelf: () => Shelf) {
    this.guarded(() => this.load());
  }

  /** Changes are made to what is stored now, which another tab may have added to. */
  update(change: (save: Save) => void): void {
    this.guarded(() => this.load());
    change(this.save);
    this.guarded(() => this.shelf().setItem(KEY, JSON.stringify(this.save)));
  }

  private guarded(use: () => void): void {
    if (!this.mayWrite) return;
    try {
      use();
    } catch {
      this.stopWriting(NOTICES.unavailable);
    }
  }

  private stopWriting(notice: string): void {
    this.mayWrite = false;
    this.notice = notice;
  }

  private load(): void {
    const text = this.shelf().getItem(KEY);
    if (text === null) return;
    const value = parse(text);
    const read = saveSchema.safeParse(value);
    const version = (value as { version?: unknown } | null | undefined)?.version;
    if (read.success) this.save = read.data;
    else if (typeof version === "number" && version > SAVE_VERSION) this.stopWriting(NOTICES.newer);
    else this.setAside(text);
  }

  private setAside(text: string): void {
    const shelf = this.shelf();
    let copy = 1;
    while (shelf.getItem(`${KEY}.damaged-${copy}`) !== null) copy++;
    shelf.setItem(`${KEY}.damaged-${copy}`, text);
    shelf.removeItem(KEY);
    this.notice = `${NOTICES.damaged} ${KEY}.damaged-${copy}.`;
  }
}
