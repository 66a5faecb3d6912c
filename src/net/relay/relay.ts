import type { EventEmitter } from "node:events";
import type { IncomingMessage } from "node:http";
import type { Duplex } from "node:stream";
import { type ServerOptions, type WebSocket, WebSocketServer } from "ws";
import { InputError } from "../../io/error.ts";
import { counted } from "../../io/plural.ts";
import { type Clock, SYSTEM_CLOCK } from "../clock.ts";
import { type MessageOf, RELAY_PATH } from "../messages.ts";
import { addressOf, isAllowedOrigin } from "./door.ts";
import { LIMITS, type Limits } from "./limits.ts";
import { Peer, RelaySocket } from "./peer.ts";
import { Room, type RoomServices } from "./room.ts";
import { ScenarioChecker } from "./scenario-checker.ts";
import { TokenBucket } from "./token-bucket.ts";

/** `origins` are those besides the server's own whose pages may connect, each as https://example.com. */
export type RelayOptions = { origins?: string[]; limits?: Partial<Limits>; clock?: Clock };

/** Milliseconds that a refused client has in which to read why. */
const CLOSE_TIME = 5000;

/** Serves rooms as a WebSocket at `/relay` of an HTTP server. It has no timer while nobody is there. */
export class Relay {
  private readonly rooms = new Map<string, Room>();
  private readonly peers = new Set<Peer>();
  /** By address, the least recent first. */
  private readonly connectRates = new Map<string, TokenBucket>();
  private readonly sockets: WebSocketServer;
  private readonly services: RoomServices;
  private readonly origins: string[];

  constructor(server: EventEmitter, { origins = [], clock = SYSTEM_CLOCK, ...options }: RelayOptions = {}) {
    const limits = { ...LIMITS, ...options.limits };
    const checker = new ScenarioChecker(limits, clock);
    this.services = { limits, clock, checker, onClose: ({ code }) => this.rooms.delete(code) };
    this.origins = origins;
    const settings = {
      noServer: true,
      maxPayload: limits.gameMessage,
      closeTimeout: CLOSE_TIME,
      // One message at a time from each, so that a burst does not hold up any room's turn.
      allowSynchronousEvents: false,
      WebSocket: RelaySocket,
    };
    this.sockets = new WebSocketServer(settings as ServerOptions);
    server.on("upgrade", (request: IncomingMessage, stream: Duplex, head: Buffer) => {
      if (request.url?.split("?")[0] === RELAY_PATH)
        this.sockets.handleUpgrade(request, stream, head, (socket) => this.accept(socket, request));
      // Another listener, such as Vite's, may want it.
      else if (server.listenerCount("upgrade") === 1) stream.destroy();
    });
  }

  get counts(): { rooms: number; connections: number } {
    return { rooms: this.rooms.size, connections: this.sockets.clients.size };
  }

  /** Clients find the relay gone, as if it had died. */
  close(): void {
    this.sockets.close();
    for (const socket of this.sockets.clients) socket.terminate();
    for (const room of this.rooms.values()) room.close("The relay has stopped.");
    this.services.checker.close();
  }

  /** A browser is not shown why an upgrade failed, so even a refusal is a message. */
  private accept(socket: WebSocket, request: IncomingMessage): void {
    const { limits, clock } = this.services;
    const peer = new Peer(socket, addressOf(request), limits, clock);
    const refusal = this.refusalOf(request, peer.address);
    if (refusal) return void peer.refuse(refusal);
    this.peers.add(peer);
    socket.once("close", () => this.peers.delete(peer));
    peer.onHello = (hello) => this.roomFor(hello, peer.address).join(peer, hello);
  }

  private refusalOf({ headers }: IncomingMessage, address: string): string | undefined {
    const { connections, connectionsPerAddress, connectRate } = this.services.limits;
    if (!isAllowedOrigin(headers, this.origins))
      return `The relay does not take pages from ${headers.origin?.slice(0, 200)}. Whoever runs it can allow them with --origin.`;
    if (!this.connectRateOf(address).take(1))
      return `Your address is connecting too often: the limit is ${connectRate} times a second.`;
    if ([...this.peers].filter((peer) => peer.address === address).length >= connectionsPerAddress)
      return `Your address already has ${counted(connectionsPerAddress, "connection")}, which is the limit.`;
    return this.peers.size >= connections
      ? `The relay is full: it takes ${counted(connections, "connection")}.`
      : undefined;
  }

  private connectRateOf(address: string): TokenBucket {
    const { connectRates, services } = this;
    for (const [oldest, bucket] of connectRates) {
      if (!bucket.isFull) break;
      connectRates.delete(oldest);
    }
    const { connectRate, connectBurst } = services.limits;
    const bucket = connectRates.get(address) ?? new TokenBucket(connectRate, connectBurst, services.clock);
    connectRates.delete(address);
    connectRates.set(address, bucket);
    return bucket;
  }

  private roomFor({ room: code }: MessageOf<"hello">, address: string): Room {
    const { rooms, services } = this;
    const { limits } = services;
    if (code !== undefined) {
      const room = rooms.get(code);
      if (room) return room;
      throw new InputError("There is no such room. It has closed, the relay was restarted, or the link is cut short.");
    }
    if ([...rooms.values()].filter((room) => room.address === address).length >= limits.roomsPerAddress)
      throw new InputError(`Your address already has ${counted(limits.roomsPerAddress, "room")}, which is the limit.`);
    if (rooms.size >= limits.rooms)
      throw new InputError(`The relay is full: it takes ${counted(limits.rooms, "room")}.`);
    const room = new Room(address, services);
    rooms.set(room.code, room);
    return room;
  }
}
