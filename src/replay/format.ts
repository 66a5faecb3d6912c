// The replay file, which docs/replays.md describes. It names its own fields, and takes no schema from the
// sim, so that a change there cannot make an old file unreadable. Fields that it does not list are carried as they are.
import * as z from "zod";

export const REPLAY_VERSION = 2;

const POSITION = { x: 2, y: 2, z: 2 };
const ROTATION = { qx: 3, qy: 3, qz: 3, qw: 3 };
/** The columns of each kind of path, and the decimals kept of each. */
export const COLUMNS = {
  tanks: { ...POSITION, qx: 3, qy: 4, qz: 3, qw: 4, turretYaw: 1, elevation: 1, speed: 2 },
  shells: POSITION,
  debris: { ...POSITION, ...ROTATION, section: 0, width: 2, height: 2, length: 2, timeLeft: 2 },
};

/** A day and an hour: longer than any run. */
const MOST_TICKS = 25 * 3600 * 60;
const MOST_CELLS = 2048;

const count = z.int().min(0);
const tick = count.max(MOST_TICKS);
const vector = z.object({ x: z.number(), y: z.number(), z: z.number() });
const spot = z.tuple([z.number(), z.number()]);
// A series can hold a million numbers, too many to check one schema at a time.
const integers = z.custom<number[]>((list) => Array.isArray(list) && list.every(Number.isInteger));
const series = z.object({ decimals: count.max(8), order: count.max(2), steps: integers });
const table = z.object({ rows: integers, groups: z.array(z.object({ shape: z.unknown(), columns: z.array(series) })) });
const paths = z.object({ ids: series, from: series, ticks: series, columns: z.record(z.string(), series) });

const weapon = z.looseObject({ name: z.string(), look: z.string(), splash: z.number(), homes: z.boolean() });
const obstacle = z.looseObject({ center: vector, size: vector, look: z.string() });

const scene = z.looseObject({
  name: z.string(),
  description: z.string(),
  seed: z.number(),
  duration: z.number(),
  wind: vector,
  landscape: z.string(),
  timeOfDay: z.string(),
  visibility: z.number().nullable(),
  terrain: z.object({ size: z.number().positive(), cells: z.int().min(1).max(MOST_CELLS), heights: series }),
  obstacles: z.array(obstacle),
  sections: z.array(obstacle),
  waters: z.array(z.looseObject({ center: spot, size: spot })),
  roads: z.array(z.looseObject({ points: z.array(spot), width: z.number() })),
  teams: z.array(z.string()),
  tanks: z.array(
    z.looseObject({
      name: z.string().optional(),
      team: count,
      size: vector,
      predictor: z.string().nullable(),
      weapons: z.array(weapon),
      route: z.array(spot),
    }),
  ),
  players: z.array(count).optional(),
  player: z.int().min(-1),
});

const tally = z.object({
  shots: count,
  hits: count,
  misses: count,
  friendlyHits: count,
  blocked: count,
  maxArcError: z.number(),
});

export const replaySchema = z.object({
  format: z.literal("deflection-replay"),
  /** Version 1 had one seat, which it does not name. */
  version: z.literal([1, REPLAY_VERSION]),
  /** The version of Deflection that recorded it. */
  release: z.string().max(100),
  ticks: tick,
  /** False for a run that was given up. Its hash is then a digest of its last frame. */
  finished: z.boolean(),
  hash: z.string().max(100),
  /** As in a scenario file. It is read only to verify, so that one which a later release refuses can still be watched. */
  scenario: z.looseObject({}),
  commands: table,
  /** What happened, for watching. */
  picture: z.object({
    scene,
    tally,
    tanks: paths,
    shells: paths,
    debris: paths,
    health: table,
    sections: table,
    status: table,
    throttle: table,
    events: table,
    aims: table,
  }),
  /** A digest of all the rest. */
  seal: z.string(),
});

export type Replay = z.output<typeof replaySchema>;

/** The part of the scenario's tank that a debrief reads. */
export const studiedTank = z.object({
  player: z.object({ past: z.array(z.tuple([z.number(), z.number(), z.number()])).max(900) }),
});

const shellFields = { shell: count, shooter: count, target: z.int(), weapon };
const blame = { tank: count, by: z.int(), shell: z.int() };
const EVENTS = {
  launch: {
    ...shellFields,
    opensBurst: z.boolean(),
    shot: z.looseObject({
      ok: z.literal(true),
      start: vector,
      velocity: vector,
      point: vector,
      time: z.number().min(0),
    }),
  },
  impact: {
    ...shellFields,
    struck: z.string(),
    tank: z.int(),
    point: vector,
    flightTime: z.number().min(0),
    miss: z.looseObject({ distance: z.number(), shell: vector, hull: vector }).nullable(),
  },
  damage: { ...blame, amount: z.number() },
  wreck: blame,
  crash: { point: vector },
  crater: { x: z.number(), z: z.number(), radius: z.number().positive(), depth: z.number() },
  collapse: { section: count, by: z.int() },
  mark: { tank: count, x: z.number(), z: z.number() },
  respawn: { tank: count },
};
const event = z.union([
  ...Object.entries(EVENTS).map(([kind, fields]) => z.looseObject({ kind: z.literal(kind), ...fields })),
  z.looseObject({ kind: z.string().refine((kind) => !Object.hasOwn(EVENTS, kind)) }),
]);

/** What a row of each table holds. */
export const ROWS = {
  commands: z.looseObject({
    tick: tick.min(1),
    seat: count.optional(),
    command: z.looseObject({
      throttle: z.number(),
      steer: z.number(),
      aim: z.object({ x: z.number(), z: z.number() }).nullable(),
      ray: z.object({ from: vector, way: vector }).optional(),
      fire: z.boolean(),
      weapon: z.number(),
      mark: z.object({ x: z.number(), z: z.number() }).optional(),
    }),
  }),
  /** These four hold from their tick until the next row for the same thing. */
  health: z.object({ tick, tank: count, health: z.number() }),
  sections: z.object({ tick, section: count, health: z.number() }),
  status: z.object({
    tick,
    /** Version 1 has only the `weapon` of its one seat. */
    seats: z.array(z.object({ weapon: count, isBot: z.boolean() })).optional(),
    weapon: count.nullable().optional(),
    hidden: z.array(count),
    mission: z
      .looseObject({
        outcome: z.string().nullable(),
        time: z.number(),
        waveTime: z.number(),
        duel: z.object({ wins: z.array(count), roundWinner: z.int().nullable() }).optional(),
      })
      .nullable(),
  }),
  throttle: z.object({ tick, isOpen: z.boolean() }),
  events: z.object({ tick, event }),
  aims: z.looseObject({
    shell: count,
    tick,
    predictor: z.string(),
    seen: z.object({ position: vector, velocity: vector, age: z.number() }),
    predicted: z.array(vector).min(2),
    steadyVelocity: vector.nullable(),
    call: z.looseObject({ solver: z.string(), origin: vector, inheritedVelocity: vector }),
    prey: z.object({ actual: z.array(vector).min(2), fall: vector }).optional(),
    split: z.record(z.string(), z.object({ right: z.number(), high: z.number() })),
  }),
};
