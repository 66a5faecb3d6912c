import { type Clock, Timer } from "./clock.ts";
import { type ClientMessage, parseJson, type RelayMessage, relayMessageSchema } from "./messages.ts";
import { PING_MS } from "./timing.ts";

/** What the browser's WebSocket and that of `ws` have in common. */
export type Socket = {
  readonly readyState: number;
  send(text: string): void;
  close(): void;
  addEventListener(type: "open" | "close" | "error", listener: () => void): void;
  addEventListener(type: "message", listener: (event: { data: unknown }) => void): void;
};

export type ConnectionEvents = { open(): void; message(message: RelayMessage): void; drop(): void };

const OPEN = 1;
/** Looks in a row that find nothing new. They are counted, not timed, so a page that was busy blames nobody. */
const MOST_SILENT_LOOKS = 4;

/** One socket to the relay, which is dropped if it falls silent. It says nothing more once it is dropped or closed. */
export class Connection {
  private readonly watchdog: Timer;
  private silentLooks = 0;
  private isClosed = false;

  constructor(
    private readonly socket: Socket,
    private readonly events: ConnectionEvents,
    clock: Clock,
  ) {
    this.watchdog = new Timer(clock);
    socket.addEventListener("open", () => this.isClosed || events.open());
    socket.addEventListener("message", ({ data }) => this.receive(String(data)));
    socket.addEventListener("close", () => this.drop());
    socket.addEventListener("error", () => this.drop());
    this.look();
  }

  send(message: ClientMessage): boolean {
    if (this.socket.readyState !== OPEN) return false;
    this.socket.send(JSON.stringify(message));
    return true;
  }

  close(): void {
    this.isClosed = true;
    this.watchdog.clear();
    this.socket.close();
  }

  private receive(text: string): void {
    if (this.isClosed) return;
    this.silentLooks = 0;
    const reason = "The relay sent something that this release does not understand.";
    this.events.message(relayMessageSchema.safeParse(parseJson(text)).data ?? { type: "refused", reason });
  }

  private look(): void {
    if (this.silentLooks++ >= MOST_SILENT_LOOKS) this.drop();
    else this.watchdog.set(PING_MS, () => this.look());
  }

  private drop(): void {
    if (this.isClosed) return;
    this.close();
    this.events.drop();
  }
}
