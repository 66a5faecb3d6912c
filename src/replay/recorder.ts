import { version as release } from "../../package.json";
import { yawBetween } from "../ballistics/mount/angles.ts";
import type { Vec3 } from "../math/vec3.ts";
import type { StampedCommand } from "../protocol/command.ts";
import { DEBRIS_STRIDE, DebrisField } from "../protocol/cover.ts";
import { type Frame, frameDigest, SHELL_STRIDE, ShellField, TANK_STRIDE, TankField } from "../protocol/frame.ts";
import type { Scene } from "../protocol/scene.ts";
import type { ShotRecord } from "../protocol/shot-record.ts";
import type { Scenario } from "../scenario/schema.ts";
import { writeScenario } from "../scenario/write.ts";
import { sealOf } from "./file.ts";
import { COLUMNS, REPLAY_VERSION, type Replay } from "./format.ts";
import { packSeries, rounded } from "./numbers.ts";
import { type PathSample, PathWriter } from "./paths.ts";
import type { RecordedAim, RecordedStatus, Throttle, TimedEvent } from "./replay-frames.ts";
import { TableWriter } from "./table.ts";

type Rotation = PathSample<"qx" | "qy" | "qz" | "qw">;

/** Of the 25 points of a path in a shot's record, one in this many is kept, by what the shot was aimed at. */
const POINT_STEP = { tank: 4, shell: 12 };

const positionIn = (rows: Float32Array, at: number): PathSample<"x" | "y" | "z"> => ({
  x: rows[at],
  y: rows[at + 1],
  z: rows[at + 2],
});

/** A quaternion and its negative are the same rotation. This is the one that is nearer the sample before. */
function rotationIn(rows: Float32Array, at: number, before: Rotation | undefined): Rotation {
  const [x, y, z, w] = rows.subarray(at, at + 4);
  const sign = before && before.qx * x + before.qy * y + before.qz * z + before.qw * w < 0 ? -1 : 1;
  return { qx: sign * x, qy: sign * y, qz: sign * z, qw: sign * w };
}

/** Rounded up, so that whatever still stands has more than 0. */
const healthKept = (health: number): number => Math.ceil(health * 100) / 100;

/** Writes down a run from all its commands and one seat's frames, so it needs no access to the sim. */
export class Recorder {
  private readonly commands = new TableWriter<StampedCommand>();
  private readonly tanks = new PathWriter(COLUMNS.tanks);
  private readonly shells = new PathWriter(COLUMNS.shells);
  private readonly debris = new PathWriter(COLUMNS.debris);
  private readonly health = new TableWriter<{ tick: number; tank: number; health: number }>();
  private readonly sections = new TableWriter<{ tick: number; section: number; health: number }>();
  private readonly status = new TableWriter<RecordedStatus>();
  private readonly throttle = new TableWriter<Throttle>();
  private readonly events = new TableWriter<TimedEvent>();
  private readonly aims = new TableWriter<RecordedAim>();
  /** Commands whose tick has not yet come. */
  private readonly queued: StampedCommand[] = [];
  private readonly burstOpeners = new Set<number>();
  private lastStatus = "";
  private isThrottleOpen = false;
  latest: Frame;

  constructor(
    private readonly scenario: Scenario,
    private readonly scene: Scene,
    first: Frame,
  ) {
    this.latest = first;
    this.write(first, undefined);
  }

  /** Gives the command as the file will hold it. The sim must be given that one, or the replay will not verify. */
  addCommand(stamped: StampedCommand): StampedCommand {
    const kept = rounded(stamped);
    this.queued.push(kept);
    return kept;
  }

  /** Frames come in order, with none missing. Their events must include the records of every gunner's shots. */
  addFrame(frame: Frame): void {
    while (this.queued[0]?.tick <= frame.tick) this.writeCommand(this.queued.shift() as StampedCommand);
    this.write(frame, this.latest);
    this.latest = frame;
  }

  /** How many numbers the parts that grow with a battle hold. */
  get size(): number {
    const { tanks, shells, debris, health, events, aims } = this;
    return tanks.size + shells.size + debris.size + health.size + events.size + aims.size;
  }

  /** The run so far. */
  replay(): Replay {
    const { tick, hash, tally } = this.latest;
    const { terrain, ...scene } = this.scene;
    const heights = packSeries(terrain.pristine, 2, 2);
    const content: Omit<Replay, "seal"> = {
      format: "deflection-replay",
      version: REPLAY_VERSION,
      release,
      ticks: tick,
      finished: hash !== null,
      hash: hash ?? frameDigest(this.latest),
      scenario: JSON.parse(writeScenario(this.scenario)),
      commands: this.commands.pack(),
      picture: {
        scene: { ...rounded(scene), terrain: { size: terrain.size, cells: terrain.cells, heights } },
        tally: rounded(tally),
        tanks: this.tanks.pack(),
        shells: this.shells.pack(),
        debris: this.debris.pack(),
        health: this.health.pack(),
        sections: this.sections.pack(),
        status: this.status.pack(),
        throttle: this.throttle.pack(),
        events: this.events.pack(),
        aims: this.aims.pack(),
      },
    };
    return { ...content, seal: sealOf(content) };
  }

  /** The picture says when the player was driving, since a parked tank is moved by hits too. */
  private writeCommand(stamped: StampedCommand): void {
    const { players, player } = this.scene;
    const isOpen = stamped.command.throttle !== 0 || stamped.command.autopilot === true;
    this.commands.add(stamped);
    if (player >= 0 && players[stamped.seat] !== player) return;
    if (isOpen !== this.isThrottleOpen) this.throttle.add({ tick: stamped.tick, isOpen });
    this.isThrottleOpen = isOpen;
  }

  private write(frame: Frame, before: Frame | undefined): void {
    const { tick, events } = frame;
    this.writeTanks(frame, before);
    this.writeShells(frame);
    this.writeCover(frame, before);
    this.writeStatus(frame);
    for (const event of events) {
      if (event.kind === "launch" && event.opensBurst) this.burstOpeners.add(event.shell);
      if (event.kind === "record") this.writeAim(event);
      else this.events.add(rounded({ tick, event }));
    }
  }

  private writeTanks({ tick, tanks }: Frame, before: Frame | undefined): void {
    for (let at = 0; at < tanks.length; at += TANK_STRIDE) {
      const tank = at / TANK_STRIDE;
      const health = tanks[at + TankField.health];
      if (health !== (before?.tanks[at + TankField.health] ?? -1))
        this.health.add({ tick, tank, health: healthKept(health) });
      if (health < 0) continue;
      this.tanks.see(tank, tick, (last) => {
        const yaw = tanks[at + TankField.turretYaw];
        return {
          ...positionIn(tanks, at + TankField.position),
          ...rotationIn(tanks, at + TankField.rotation, last),
          turretYaw: last ? last.turretYaw + yawBetween(last.turretYaw, yaw) : yaw,
          elevation: tanks[at + TankField.elevation],
          speed: tanks[at + TankField.speed],
        };
      });
    }
  }

  private writeShells({ tick, shells, shellIds }: Frame): void {
    for (const [row, id] of shellIds.entries()) {
      // A copy, so that a shell that has landed does not keep its last frame alive.
      const position = positionIn(shells, row * SHELL_STRIDE + ShellField.position);
      this.shells.see(id, tick, () => position);
    }
  }

  private writeCover({ tick, sections, debris }: Frame, before: Frame | undefined): void {
    if (sections !== before?.sections) {
      for (const [section, health] of sections.entries())
        if (health !== (before?.sections[section] ?? 1))
          this.sections.add({ tick, section, health: healthKept(health) });
    }
    for (let at = 0; at < debris.length; at += DEBRIS_STRIDE) {
      this.debris.see(debris[at + DebrisField.id], tick, (last) => ({
        ...positionIn(debris, at + DebrisField.position),
        ...rotationIn(debris, at + DebrisField.rotation, last),
        section: debris[at + DebrisField.section],
        width: debris[at + DebrisField.size],
        height: debris[at + DebrisField.size + 1],
        length: debris[at + DebrisField.size + 2],
        timeLeft: debris[at + DebrisField.timeLeft],
      }));
    }
  }

  private writeStatus({ tick, seats, player, mission }: Frame): void {
    const status = { seats, hidden: player?.hidden ?? [], mission };
    const butForClocks = JSON.stringify({ ...status, mission: mission && { ...mission, time: 0, waveTime: 0 } });
    if (butForClocks !== this.lastStatus) this.status.add(rounded({ tick, ...status }));
    this.lastStatus = butForClocks;
  }

  /** Only what cannot be read off the paths. The later shells of a burst at a tank say little more than the first. */
  private writeAim(record: ShotRecord): void {
    const { impact, tick, predictor, seen, predicted, steadyVelocity, call, split, actual, fall } = record;
    const isAtShell = impact.target < 0;
    if (!this.burstOpeners.delete(impact.shell) && !isAtShell) return;
    const step = POINT_STEP[isAtShell ? "shell" : "tank"];
    const thinned = (path: Vec3[]): Vec3[] => path.filter((_, index) => index % step === 0);
    const aim = {
      shell: impact.shell,
      tick,
      predictor,
      seen,
      predicted: thinned(predicted),
      steadyVelocity,
      call,
      split,
    };
    this.aims.add(rounded({ ...aim, prey: isAtShell ? { actual: thinned(actual), fall } : undefined }));
  }
}
