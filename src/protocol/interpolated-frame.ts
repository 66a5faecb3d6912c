import { yawBetween } from "../ballistics/mount/angles.ts";
import type { Quat } from "../math/quat.ts";
import { lerp, set, type Vec3, vec3 } from "../math/vec3.ts";
import { type Frame, SHELL_STRIDE, ShellField, TANK_STRIDE, TankField } from "./frame.ts";
import type { FrameHistory } from "./frame-history.ts";
import { WEAPON_LOOKS, type WeaponLook } from "./scene.ts";

const later = vec3();
const visited = vec3();

function readVector(out: Vec3, rows: Float32Array, at: number): Vec3 {
  return set(out, rows[at], rows[at + 1], rows[at + 2]);
}

/** Where a shell is in a frame, or undefined if it is not in the air then. */
export function findShell({ shells, shellIds }: Frame, number: number, out: Vec3): Vec3 | undefined {
  let low = 0;
  let high = shellIds.length - 1;
  while (low <= high) {
    const row = (low + high) >> 1;
    const found = shellIds[row];
    if (found === number) return readVector(out, shells, row * SHELL_STRIDE + ShellField.position);
    if (found < number) low = row + 1;
    else high = row - 1;
  }
  return undefined;
}

/** The world at any time between two frames. */
export class InterpolatedFrame {
  /** The last frame at or before this moment. */
  readonly frame: Frame;
  private readonly next: Frame;
  private readonly fraction: number;

  /** `time` is in ticks. */
  constructor(
    readonly frameHistory: FrameHistory,
    readonly time: number,
  ) {
    this.frame = frameHistory.at(time);
    this.next = frameHistory.at(time + 1);
    this.fraction = time - Math.floor(time);
  }

  /** One of a tank's plain numbers. */
  tankValue(tank: number, field: number): number {
    const at = tank * TANK_STRIDE + field;
    const now = this.frame.tanks[at];
    const next = this.next.tanks[at];
    return now + (field === TankField.turretYaw ? yawBetween(now, next) : next - now) * this.fraction;
  }

  health(tank: number): number {
    return this.frame.tanks[tank * TANK_STRIDE + TankField.health];
  }

  /** The tanks on the field, wrecks included. */
  presentTanks(): number[] {
    return Array.from({ length: this.frame.tanks.length / TANK_STRIDE }, (_, tank) => tank).filter(
      (tank) => this.health(tank) >= 0,
    );
  }

  tankPosition(tank: number, out: Vec3 = vec3()): Vec3 {
    const at = tank * TANK_STRIDE + TankField.position;
    return lerp(out, readVector(out, this.frame.tanks, at), readVector(later, this.next.tanks, at), this.fraction);
  }

  /** A tick's turn is so slight that a straight blend is a unit quaternion still. */
  tankRotation<Out extends Quat>(tank: number, out: Out): Out {
    const at = tank * TANK_STRIDE + TankField.rotation;
    const a = this.frame.tanks;
    const b = this.next.tanks;
    const sameSide = a[at] * b[at] + a[at + 1] * b[at + 1] + a[at + 2] * b[at + 2] + a[at + 3] * b[at + 3] >= 0;
    const kept = 1 - this.fraction;
    const taken = sameSide ? this.fraction : -this.fraction;
    out.x = a[at] * kept + b[at] * taken;
    out.y = a[at + 1] * kept + b[at + 1] * taken;
    out.z = a[at + 2] * kept + b[at + 2] * taken;
    out.w = a[at + 3] * kept + b[at + 3] * taken;
    return out;
  }

  /** Where a shell is, or undefined if it is not in the air. In its last tick it closes on its impact. */
  shellPosition(number: number, out: Vec3): Vec3 | undefined {
    if (!findShell(this.frame, number, out)) return undefined;
    if (findShell(this.next, number, later)) return lerp(out, out, later, this.fraction);
    return this.closeOnImpact(number, out);
  }

  /** Visits each shell in the air. `position` is good only during the call. */
  eachShell(visit: (number: number, shooter: number, weapon: WeaponLook, position: Vec3) => void): void {
    const { shells, shellIds } = this.frame;
    const { shells: next, shellIds: nextIds } = this.next;
    // Both frames list shells by rising number, so one walk pairs them.
    for (let place = 0, nextPlace = 0; place < shellIds.length; place++) {
      const number = shellIds[place];
      const row = place * SHELL_STRIDE;
      readVector(visited, shells, row + ShellField.position);
      if (nextPlace < nextIds.length && nextIds[nextPlace] === number) {
        lerp(
          visited,
          visited,
          readVector(later, next, nextPlace++ * SHELL_STRIDE + ShellField.position),
          this.fraction,
        );
      } else {
        this.closeOnImpact(number, visited);
      }
      visit(number, shells[row + ShellField.shooter], WEAPON_LOOKS[shells[row + ShellField.weapon]], visited);
    }
  }

  private closeOnImpact(number: number, position: Vec3): Vec3 {
    const impact = this.next.events.find((event) => event.kind === "impact" && event.shell === number);
    return impact?.kind === "impact" ? lerp(position, position, impact.point, this.fraction) : position;
  }
}
