import { positionAt } from "../../ballistics/index.ts";
import { clamp } from "../../math/scalar.ts";
import { distance, scale, subtract, vec3 } from "../../math/vec3.ts";
import { TICK, TICKS_PER_SECOND } from "../../protocol/rules.ts";
import type { Flight, ReplayFrames } from "../../replay/replay-frames.ts";
import { type DrivingMove, driveAt, endOf, moveAt, type Trace } from "./trace.ts";
import type { VirtualShot } from "./virtual-shots.ts";

/**
 * What the player was doing under a shot. Where it was too fast for any manoeuvre to matter, it is where the player was:
 * in a casemate's "arc", "close" to the gun, or "exposed" to it from afar.
 */
export type Conduct = DrivingMove | "arc" | "close" | "exposed";

/** A shot at a player during `drive`. A burst is one, and `damage` is what all its shells did. */
export type IncomingShot = VirtualShot & { flight: Flight; drive: Trace; conduct: Conduct; damage: number };

/** Seconds of flight in which a tank cannot get out of the way. */
export const TOO_FAST = 0.7;
/** Seconds of flight within which keeping out of a gun's arc is surer than dodging. */
const HARD_TO_DODGE = 1.4;
/** Metres from the point aimed at, within which the gunner was right. */
const FORESEEN = 4.5;
/** Metres within which a gun is close. */
const CLOSE = 60;
/** The least and the most seconds of driving that are looked at for one shot. */
const LOOK = [1.5, 4] as const;

export function conductUnder({ scene }: ReplayFrames, drive: Trace, { tick, launch }: Flight): Conduct {
  const { time: seconds, start, point } = launch.shot;
  if (scene.tanks[launch.shooter].yawLimits && seconds < HARD_TO_DODGE) return "arc";
  const looked = clamp(seconds, ...LOOK);
  // A fast shell may have ended the drive, so the look goes back before it.
  const manoeuvre = moveAt(drive, tick * TICK - Math.max(0, looked - seconds), looked);
  if (seconds >= TOO_FAST || manoeuvre === "parked") return manoeuvre;
  return distance(start, point) < CLOSE ? "close" : "exposed";
}

/** Whether the player was where the gunner expected, when the shell was due. */
export function isForeseen(frames: ReplayFrames, { tick, launch: { shot } }: Flight): boolean {
  return distance(frames.positionOf(frames.scene.player, tick + shot.time * TICKS_PER_SECOND), shot.point) < FORESEEN;
}

/** Whether driving could have beaten it, and the drive lasted to show if it did. */
export function isDodgeable({ time, seconds, flight, drive }: IncomingShot): boolean {
  return time + seconds <= endOf(drive) + drive.step && seconds >= TOO_FAST && !flight.launch.weapon.homes;
}

/** Those fired at a player's tank during some of its drives, in order. */
export function threatsTo(frames: ReplayFrames, player: number, drives: Trace[]): IncomingShot[] {
  const threats: IncomingShot[] = [];
  const [byShooter, byShell] = [new Map<number, IncomingShot>(), new Map<number, IncomingShot | undefined>()];
  for (const flight of frames.flights.values()) {
    const { shot, shooter, target, shell, opensBurst } = flight.launch;
    const drive = target === player && driveAt(drives, flight.tick * TICK);
    if (!drive) continue;
    if (opensBurst) {
      const lastStep = subtract(vec3(), positionAt(shot, shot.time + TICK), positionAt(shot, shot.time));
      const trial = { time: flight.tick * TICK, seconds: shot.time, arrival: scale(lastStep, lastStep, 1 / TICK) };
      threats.push({ ...trial, flight, drive, conduct: conductUnder(frames, drive, flight), damage: 0 });
      byShooter.set(shooter, threats[threats.length - 1]);
    }
    byShell.set(shell, byShooter.get(shooter));
  }
  let health = { tick: -1, left: 0 };
  for (const { tick, event } of frames.events) {
    if (event.kind !== "damage" || event.tank !== player) continue;
    const { mission } = frames.statusAt(tick);
    // A replay has only its own seat's full health, and a duel must read the same from every seat.
    const left = mission && !mission.duel ? frames.healthOf(player, tick - 1) * mission.fullHealth : Infinity;
    if (health.tick !== tick) health = { tick, left };
    // The last blow costs only what was left.
    const cost = Math.min(event.amount, health.left);
    health.left -= cost;
    const threat = byShell.get(event.shell);
    if (threat) threat.damage += cost;
  }
  return threats;
}
