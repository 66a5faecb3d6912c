import { headingOf, type Quat } from "../math/quat.ts";
import { type Vec3, vec3 } from "../math/vec3.ts";
import type { Impact, Launch, SimEvent } from "../protocol/events.ts";
import type { Tally } from "../protocol/frame.ts";
import { TICK, TICKS_PER_SECOND } from "../protocol/rules.ts";
import type { Scene } from "../protocol/scene.ts";
import type { ShotRecord } from "../protocol/shot-record.ts";
import type { MissionStatus, SeatStatus } from "../protocol/status.ts";
import { sampleTerrain } from "../terrain/terrain.ts";
import { COLUMNS, type Replay, ROWS, studiedTank } from "./format.ts";
import { unpackSeries } from "./numbers.ts";
import { type RecordedPath, unpackPaths } from "./paths.ts";
import { type PackedTable, unpackTable } from "./table.ts";

export type TimedEvent = { tick: number; event: SimEvent };
export type RecordedStatus = { tick: number; seats: SeatStatus[]; hidden: number[]; mission: MissionStatus | null };
export type Throttle = { tick: number; isOpen: boolean };
/** How a gunner came to fire a shell. `prey` is what became of its target, if that was another shell. */
export type RecordedAim = { shell: number; prey?: Pick<ShotRecord, "actual" | "fall"> } & Pick<
  ShotRecord,
  "tick" | "predictor" | "seen" | "predicted" | "steadyVelocity" | "call" | "split"
>;
/** A shell from its launch, on `tick`. One that was still in the air when the replay ended has no `end`. */
export type Flight = {
  tick: number;
  launch: Launch;
  path?: RecordedPath<"x" | "y" | "z">;
  aim?: RecordedAim;
  end?: { tick: number; impact: Impact };
};
type Change = { tick: number; health: number };

/** A table's rows, each checked against the format. It throws if one is wrong. */
export function readTableRows<Row>(table: PackedTable, name: keyof typeof ROWS): Row[] {
  const rows = unpackTable(table);
  const wrong = rows.findIndex((row) => !ROWS[name].safeParse(row).success);
  if (wrong >= 0) throw new RangeError(`row ${wrong + 1} of its ${name} is not valid`);
  return rows as Row[];
}

function sceneOf({ terrain: { size, cells, heights }, ...rest }: Replay["picture"]["scene"]): Scene {
  const samples = unpackSeries(heights);
  if (samples.length !== (cells + 1) ** 2) throw new RangeError("its terrain has the wrong number of heights");
  const line = (metres: number): number => Math.round((metres / size + 0.5) * cells);
  const terrain = sampleTerrain(size, cells, (x, z) => samples[line(x) * (cells + 1) + line(z)]);
  // A field that Scene gains after a release needs a default here, for the replays of that release.
  const tanks = rest.tanks.map((tank) => ({ ace: false, covers: false, ...tank }));
  const players = rest.players ?? (rest.player < 0 ? [] : [rest.player]);
  return { ...rest, terrain, tanks, players } as unknown as Scene;
}

/** An item that a replay names by its index. */
function named<Item>(items: Item[], index: number, what: string): Item {
  if (index in items) return items[index];
  throw new RangeError(`it names ${what} ${index}, which it does not have`);
}

export function positionOn(path: RecordedPath<"x" | "y" | "z">, tick: number): Vec3 {
  return vec3(path.at(tick, "x"), path.at(tick, "y"), path.at(tick, "z"));
}

export function rotationOn(path: RecordedPath<"qx" | "qy" | "qz" | "qw">, tick: number): Quat {
  const [x, y, z, w] = [path.at(tick, "qx"), path.at(tick, "qy"), path.at(tick, "qz"), path.at(tick, "qw")];
  const length = Math.sqrt(x * x + y * y + z * z + w * w) || 1;
  return { x: x / length, y: y / length, z: z / length, w: w / length };
}

/** What happened in a replay, unpacked so that any moment can be looked up. Times are in ticks. */
export class ReplayFrames {
  readonly scene: Scene;
  readonly ticks: number;
  readonly hash: string;
  /** At the end. */
  readonly tally: Tally;
  readonly events: TimedEvent[];
  /** The player's earlier driving, if learners started from it. */
  readonly past: [number, number, number][] | undefined;
  /** By shell. */
  readonly flights = new Map<number, Flight>();
  /** By tank; nothing for one that never entered. */
  readonly tanks: (RecordedPath<keyof typeof COLUMNS.tanks> | undefined)[];
  readonly debris: RecordedPath<keyof typeof COLUMNS.debris>[];
  private readonly health: Change[][];
  private readonly sections: Change[][];
  private readonly statuses: RecordedStatus[];
  private readonly throttle: Throttle[];

  /** It throws if the picture's parts do not fit together. */
  constructor({ picture, ticks, hash, scenario }: Replay) {
    const scene = sceneOf(picture.scene);
    this.scene = scene;
    this.ticks = ticks;
    this.hash = hash;
    this.tally = picture.tally as Tally;
    for (const tank of scene.players) named(scene.tanks, tank, "tank");
    if (scene.player >= 0) named(scene.players, scene.players.indexOf(scene.player), "seat");
    this.past = studiedTank.safeParse(Object(scenario.tanks)[scene.player]).data?.player.past;
    this.tanks = scene.tanks.map(() => undefined);
    for (const path of unpackPaths(picture.tanks, COLUMNS.tanks)) {
      named(scene.tanks, path.id, "tank");
      this.tanks[path.id] = path;
    }
    this.debris = unpackPaths(picture.debris, COLUMNS.debris);
    this.health = scene.tanks.map(() => []);
    for (const row of readTableRows<Change & { tank: number }>(picture.health, "health"))
      named(this.health, row.tank, "tank").push(row);
    this.sections = scene.sections.map(() => []);
    for (const row of readTableRows<Change & { section: number }>(picture.sections, "sections"))
      named(this.sections, row.section, "section").push(row);
    this.statuses = readTableRows<Omit<RecordedStatus, "seats"> & { weapon?: number | null }>(
      picture.status,
      "status",
    ).map(({ weapon, ...status }) => ({
      seats: typeof weapon === "number" ? [{ weapon, isBot: false }] : [],
      ...status,
    }));
    named(this.statuses, 0, "status");
    this.throttle = readTableRows(picture.throttle, "throttle");
    this.events = readTableRows(picture.events, "events");
    this.gatherFlights(picture);
  }

  /** 1 is whole, 0 a wreck, and −1 not on the field. */
  healthOf(tank: number, tick: number): number {
    return this.health[tank]?.findLast((change) => change.tick <= tick)?.health ?? -1;
  }

  sectionHealth(section: number, tick: number): number {
    return this.sections[section].findLast((change) => change.tick <= tick)?.health ?? 1;
  }

  positionOf(tank: number, tick: number): Vec3 {
    const path = this.tanks[tank];
    return path ? positionOn(path, tick) : vec3();
  }

  /** m/s, over the tenth of a second up to `tick`. */
  velocityOf(tank: number, tick: number): Vec3 {
    const [before, now] = [tick - TICKS_PER_SECOND / 10, tick].map((time) => this.positionOf(tank, time));
    return vec3(10 * (now.x - before.x), 10 * (now.y - before.y), 10 * (now.z - before.z));
  }

  /** Radians. */
  headingOf(tank: number, tick: number): number {
    const path = this.tanks[tank];
    return path ? headingOf(rotationOn(path, tick)) : 0;
  }

  /** Ticks since the player last asked the tank to move. Infinite if they never have. */
  idleFor(tick: number): number {
    const change = this.throttle.findLast((each) => each.tick <= tick);
    return change ? (change.isOpen ? 0 : tick - change.tick) : Infinity;
  }

  statusAt(tick: number): RecordedStatus {
    const status = this.statuses.findLast((change) => change.tick <= tick) ?? this.statuses[0];
    const { mission } = status;
    if (!mission || mission.outcome) return status;
    const since = (tick - status.tick) * TICK;
    return { ...status, mission: { ...mission, time: mission.time + since, waveTime: mission.waveTime + since } };
  }

  private gatherFlights({ shells, aims }: Replay["picture"]): void {
    const { flights, scene } = this;
    const flightOf = (shell: number): Flight => {
      const flight = flights.get(shell);
      if (flight) return flight;
      throw new RangeError(`shell ${shell} was never fired`);
    };
    for (const { tick, event } of this.events) {
      if (event.kind === "launch" || event.kind === "impact") named(scene.tanks, event.shooter, "tank");
      if (event.kind === "damage" || event.kind === "wreck" || event.kind === "mark" || event.kind === "respawn")
        named(scene.tanks, event.tank, "tank");
      if (event.kind === "launch") flights.set(event.shell, { tick, launch: event });
      if (event.kind === "impact") flightOf(event.shell).end = { tick, impact: event };
    }
    for (const path of unpackPaths(shells, COLUMNS.shells)) flightOf(path.id).path = path;
    for (const aim of readTableRows<RecordedAim>(aims, "aims")) flightOf(aim.shell).aim = aim;
  }
}
