import type { MatchLink } from "../../../net/match-link.ts";
import { RoomClient } from "../../../net/room-client.ts";
import { observe } from "../../observe.ts";
import { TOGETHER_ROUTE } from "../../routes.ts";
import type { SaveStore } from "../../storage/format.ts";

/** A seat's token is the tab's own, so a reload keeps the seat, and a second tab is a second player. */
const tokenKey = (code: string): string => `deflection.seat.${code}`;

/** A browser may refuse all storage. A reload then takes a new seat. */
function withTabStorage<Result>(use: (storage: Storage) => Result): Result | undefined {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}

/** One tab's stay in a room. With no `code`, it makes the room. */
export class Visit {
  /** Counts the client's changes, so that a component which reads it renders after each. */
  changes = 0;
  /** The match whose results the player has left for the lobby. */
  dismissed: MatchLink | undefined;
  readonly client: RoomClient;
  private isNameless: boolean;

  constructor(
    private readonly store: SaveStore,
    code: string | undefined,
  ) {
    this.isNameless = store.save.settings.name === "";
    this.client = new RoomClient({
      url: new URL("relay", location.href).href.replace(/^http/, "ws"),
      name: store.save.settings.name,
      room: code,
      token: (code && withTabStorage((storage) => storage.getItem(tokenKey(code)))) ?? undefined,
      onChange: () => this.noteChange(),
    });
    observe(this);
  }

  get link(): string {
    return new URL(`${TOGETHER_ROUTE}/${this.client.code}`, location.href).href;
  }

  rename(name: string): void {
    this.client.rename(name);
    this.store.update(({ settings }) => {
      settings.name = name;
    });
  }

  private noteChange(): void {
    const { code, token, state } = this.client;
    this.changes++;
    if (state !== "open" || !code || !token) return;
    withTabStorage((storage) => storage.setItem(tokenKey(code), token));
    const { lobby, seat } = this.client;
    if (this.isNameless && seat >= 0 && !lobby.isPlaying) {
      this.isNameless = false;
      this.client.rename(`Player ${seat + 1}`);
    }
    if (location.hash === TOGETHER_ROUTE) history.replaceState(null, "", this.link);
  }
}
