import * as z from "zod";
import { entrantSchema, gameSchema, setupSchema } from "../game/together/setup.ts";
import { MOST_SEATS } from "../protocol/rules.ts";
import { commandSchema, packedSchema } from "./commands.ts";
import { HASH_INTERVAL } from "./timing.ts";

export const RELAY_PATH = "/relay";

/** Reports in one message. */
export const MOST_HASHES = 100;

/** Control characters, line breaks, and the marks that turn the text around a name. */
export const UNPRINTABLE = /[\p{Cc}\p{Zl}\p{Zp}\u202A-\u202E\u2066-\u2069]/gu;

const name = entrantSchema.shape.name.refine((text) => text.search(UNPRINTABLE) < 0, "It has a control character");
const key = z.string().max(64);
const seat = z.int().min(0).lt(MOST_SEATS);
const tick = z.int().min(0);
/** Counts a room's matches, so that what was sent late for one is not taken for the next. */
const match = z.int().min(1);

const message = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z.strictObject({ type: z.literal(type), ...shape });

/** Every release starts with this much and understands `refused`, so that any two can tell each other apart. */
export const greetingSchema = z.object({ type: z.literal("hello"), release: z.string().regex(/^[\w.+-]{1,40}$/) });

export const clientMessageSchema = z.discriminatedUnion("type", [
  // With no `room` it makes one. `resume` is how far the client has a match's turns.
  message("hello", {
    release: key,
    name,
    room: key.optional(),
    token: key.optional(),
    resume: z.strictObject({ match, tick }).optional(),
  }),
  message("pong", {}),
  message("leave", {}),

  message("rename", { name }),
  message("team", { seat, team: entrantSchema.shape.team }),
  message("game", { game: gameSchema }),
  message("add-bot", {}),
  message("remove", { seat }),
  message("start", {}),
  message("rematch", {}),

  message("loaded", { match }),
  message("command", { match, command: commandSchema }),
  message("hashes", { match, hashes: z.array(z.tuple([tick.multipleOf(HASH_INTERVAL), key])).max(MOST_HASHES) }),
  message("finish", { match }),
]);

/** Milliseconds there and back. A bot has none, nor has someone who is absent or has only just come. */
const ping = z.number().nullable();
const lobbySeatSchema = entrantSchema.extend({ isPresent: z.boolean(), ping, wantsRematch: z.boolean() });

/** Who drives a seat. One that is `out-of-step` is a bot's for the rest of the match. */
const controlSchema = z.enum(["person", "idle", "bot", "out-of-step"]);
/** In a tie nobody can be told to be right, so `seats` are all who disagree, and the match stops. */
const desyncSchema = z.strictObject({ tick, seats: z.array(seat), isTie: z.boolean() });
const endSchema = z.strictObject({
  cause: z.enum(["finished", "desync", "too-long", "lost"]),
  /** For the user. */
  reason: z.string(),
});

export const relayMessageSchema = z.discriminatedUnion("type", [
  // `isResumed` says that the rest of the match that the client had will follow.
  message("welcome", { code: key, token: key, isResumed: z.boolean() }),
  // The connection is then closed. After a `notice` it stays open.
  z.object({ type: z.literal("refused"), reason: z.string() }),
  message("notice", { text: z.string() }),
  message("ping", { pings: z.array(ping) }),
  // `game` can be large, so it is sent only when it is new to the client.
  message("lobby", {
    seat,
    host: seat,
    seats: z.array(lobbySeatSchema),
    isPlaying: z.boolean(),
    game: gameSchema.optional(),
  }),
  // `tick` is how far the match has already gone.
  message("match", { match, setup: setupSchema, seat, tick }),
  // All the commands since the last of these, up to and including `tick`.
  message("turns", { tick, commands: z.array(packedSchema) }),
  message("status", { control: z.array(controlSchema), desync: desyncSchema.optional(), end: endSchema.optional() }),
]);

export type ClientMessage = z.output<typeof clientMessageSchema>;
export type RelayMessage = z.output<typeof relayMessageSchema>;
export type MessageOf<Type> = Extract<ClientMessage | RelayMessage, { type: Type }>;
export type LobbySeat = z.output<typeof lobbySeatSchema>;
export type Control = z.output<typeof controlSchema>;
export type Desync = z.output<typeof desyncSchema>;
export type MatchEnd = z.output<typeof endSchema>;

/** Undefined if it is not JSON, which no schema takes. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The first fault, cut short since it may quote what was sent. */
export function faultIn({ issues: [{ path, message }] }: z.ZodError): string {
  return `${path.join(".") || "message"}: ${message}`.slice(0, 200);
}
