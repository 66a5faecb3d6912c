import { WebSocket } from "ws";
import { version } from "../../../package.json";
import { InputError } from "../../io/error.ts";
import { counted } from "../../io/plural.ts";
import { type Clock, Timer } from "../clock.ts";
import {
  type ClientMessage,
  clientMessageSchema,
  faultIn,
  greetingSchema,
  type MessageOf,
  parseJson,
  type RelayMessage,
} from "../messages.ts";
import { PING_MS } from "../timing.ts";
import { duration, type Limits } from "./limits.ts";
import { TokenBucket } from "./token-bucket.ts";

/** What a message counts as against the rate: one for each so many bytes, and more if the whole room is told of it. */
const BYTES_A_TOKEN = 2000;
const LOBBY_COST = 4;
const CHEAP = new Set<ClientMessage["type"]>(["command", "hashes", "pong"]);

const SCENARIO = /(?<=[{,]"scenario":")[^"\\]*(?:\\.[^"\\]*)*/;
/** WebSocket's codes for closing. */
const [POLICY_VIOLATION, TOO_BIG] = [1008, 1009];

/** `ws` hangs up by itself on a message that is too large to read. This says why first. */
export class RelaySocket extends WebSocket {
  override close(code?: number, data?: string | Buffer): void {
    if (code === TOO_BIG) this.emit("too-big");
    super.close(code, data);
  }
}

/** An `InputError` from `message` is a refusal, which ends the connection. */
export type PeerListener = { message(message: ClientMessage): void; close(): void; pings(): (number | null)[] };

/** One connection. It passes on only valid messages, and holds the client to its limits. */
export class Peer {
  /** Milliseconds there and back. */
  ping: number | null = null;
  /** It gives the peer a `listener`, or throws an `InputError`. */
  onHello: ((hello: MessageOf<"hello">) => void) | undefined;
  listener: PeerListener | undefined;
  private readonly bucket: TokenBucket;
  private readonly timer: Timer;
  private pingedAt: number | undefined;
  private isRefused = false;

  constructor(
    private readonly socket: WebSocket,
    readonly address: string,
    private readonly limits: Limits,
    private readonly clock: Clock,
  ) {
    this.bucket = new TokenBucket(limits.rate, limits.burst, clock);
    this.timer = new Timer(clock);
    this.timer.set(limits.helloTime, () => this.refuse(`No hello came within ${duration(limits.helloTime)}.`));
    socket.on("message", (data: Buffer) => this.guard(() => this.receive(data)));
    for (const frame of ["ping", "pong"]) socket.on(frame, () => this.guard(() => this.spend(1)));
    socket.on("too-big", () => this.refuse(`A message may have at most ${counted(limits.gameMessage, "byte")}.`));
    socket.on("error", () => this.release());
    socket.on("close", () => this.release());
  }

  send(message: RelayMessage): void {
    this.sendText(JSON.stringify(message));
  }

  /** `onSent` is called once the system has taken it. */
  sendText(text: string, onSent?: () => void): void {
    if (this.socket.readyState !== WebSocket.OPEN) return;
    if (this.socket.bufferedAmount <= this.limits.backlog)
      this.socket.send(text, onSent && ((error) => error || onSent()));
    else this.hangUp("Your connection is too slow: too much is waiting to be sent to it.");
  }

  refuse(reason: string): void {
    this.hangUp(reason);
    this.release();
  }

  /** The room hears of it only when the socket closes, so this is safe in the middle of a broadcast. */
  private hangUp(reason: string): void {
    this.isRefused = true;
    if (this.socket.readyState !== WebSocket.OPEN) return;
    this.socket.send(JSON.stringify({ type: "refused", reason }));
    this.socket.close(POLICY_VIOLATION);
  }

  private release(): void {
    const { listener } = this;
    this.listener = undefined;
    this.timer.clear();
    listener?.close();
  }

  private guard(work: () => void): void {
    try {
      if (!this.isRefused) work();
      // Its goodbye is awaited, so that it can read why, but not through a flood.
      else if (!this.bucket.take(1)) this.socket.pause();
    } catch (error) {
      if (!(error instanceof InputError)) console.error(error);
      this.refuse(error instanceof InputError ? error.message : "The relay failed. Its console says why.");
    }
  }

  private spend(tokens: number): void {
    if (!this.bucket.take(tokens))
      throw new InputError(`Too many messages: the limit is ${this.limits.rate} a second.`);
  }

  private receive(data: Buffer): void {
    const { limits } = this;
    this.spend(Math.ceil(data.length / BYTES_A_TOKEN) || 1);
    const text = data.toString();
    // A scenario is one string, which is quick to parse. As many bytes of fields would hold up every room.
    if (data.length > limits.message && text.replace(SCENARIO, "").length > limits.message)
      throw new InputError(`A message may have at most ${counted(limits.message, "byte")}, besides a scenario.`);
    const value = parseJson(text);
    if (!this.listener) checkRelease(value);
    const { data: message, error } = clientMessageSchema.safeParse(value);
    if (error) throw new InputError(`A message was not valid (${faultIn(error)}).`);
    if (!CHEAP.has(message.type)) this.spend(LOBBY_COST);
    if (message.type === "pong") this.takePong();
    else if (message.type !== "hello") this.listener?.message(message);
    else if (this.listener) throw new InputError("A connection says hello only once.");
    else {
      this.onHello?.(message);
      this.beat();
    }
  }

  private takePong(): void {
    if (this.pingedAt !== undefined) this.ping = Math.round(this.clock.now() - this.pingedAt);
    this.pingedAt = undefined;
  }

  private beat(): void {
    const now = this.clock.now();
    if (this.pingedAt === undefined) {
      this.pingedAt = now;
      this.send({ type: "ping", pings: this.listener?.pings() ?? [] });
    }
    // With no refusal, so that a client which is still there reconnects.
    if (now - this.pingedAt >= this.limits.pongTime) this.socket.terminate();
    else this.timer.set(PING_MS, () => this.beat());
  }
}

function checkRelease(value: unknown): void {
  const release = greetingSchema.safeParse(value).data?.release;
  if (release === undefined) throw new InputError("The first message must be a hello.");
  if (release !== version)
    throw new InputError(
      `This page is Deflection ${release}, and the relay is ${version}. They must be the same release.`,
    );
}
