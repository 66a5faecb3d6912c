import type { Vec3 } from "../../math/vec3.ts";
import { applyDamping } from "./damping.ts";

/**
 * Flight through still air. Drag and damping scale the whole velocity, so a shell launched at v₀ always moves at
 * `kept`·v₀ + `gained`·g, and has gone `carry`·v₀ + `sag`·g. In a vacuum these four are 1, t, t and t²/2.
 * Integrating them, not the shell, lets a solver aim through air much as it does through none.
 */
export class AirFlight {
  /** Inputs: the launch velocity through the air, as its level part squared and its upward part. */
  levelSquared = 0;
  climb = 0;
  gravity = 0;
  drag = 0;
  damping = 0;
  time = 0;

  kept = 1;
  gained = 0;
  carry = 0;
  sag = 0;

  /** Classical Runge–Kutta from launch to `time`. */
  integrate(): void {
    const { levelSquared, climb, gravity, drag, damping } = this;
    if (drag === 0 && damping > 0) {
      applyDamping(this);
      this.gained = this.carry;
      this.kept = 1 - damping * this.carry;
      return;
    }
    // 1/s: how fast a falling shell settles to its terminal speed.
    const settling = Math.max(Math.sqrt(gravity * drag), damping);
    // Thin air means long flights, which need a smaller fraction for the same error in metres.
    const fraction = STEP_FRACTION * Math.min(1, 0.1 + Math.sqrt(Math.sqrt(drag / 0.002)));
    let a = 1;
    let b = 0;
    let carry = 0;
    let sag = 0;
    let left = this.time;
    for (let steps = 0; left > 0 && settling * (this.time - left) < SETTLED; steps++) {
      if (steps > MOST_STEPS) carry = left = Number.NaN;
      const up1 = climb * a - gravity * b;
      const speed = Math.sqrt(levelSquared * a * a + up1 * up1);
      const r1 = damping + drag * speed;
      // Short steps where drag is strong, and over the top of a steep arc, where the speed has a sharp bend.
      const bend = gravity > 0 ? gravity / (speed + (0.02 * gravity) / settling) : 0;
      const dt = Math.min(left, fraction / (r1 + settling + 0.3 * bend));
      if (!(dt > 0)) break;
      const half = dt / 2;

      const a2 = a - half * r1 * a;
      const b2 = b + half * (1 - r1 * b);
      const up2 = climb * a2 - gravity * b2;
      const r2 = damping + drag * Math.sqrt(levelSquared * a2 * a2 + up2 * up2);
      const a3 = a - half * r2 * a2;
      const b3 = b + half * (1 - r2 * b2);
      const up3 = climb * a3 - gravity * b3;
      const r3 = damping + drag * Math.sqrt(levelSquared * a3 * a3 + up3 * up3);
      const a4 = a - dt * r3 * a3;
      const b4 = b + dt * (1 - r3 * b3);
      const up4 = climb * a4 - gravity * b4;
      const r4 = damping + drag * Math.sqrt(levelSquared * a4 * a4 + up4 * up4);

      const sixth = dt / 6;
      carry += sixth * (a + 2 * (a2 + a3) + a4);
      sag += sixth * (b + 2 * (b2 + b3) + b4);
      a -= sixth * (r1 * a + 2 * (r2 * a2 + r3 * a3) + r4 * a4);
      b += dt - sixth * (r1 * b + 2 * (r2 * b2 + r3 * b3) + r4 * b4);
      left -= dt;
    }
    this.kept = a;
    this.gained = b;
    this.carry = carry;
    this.sag = sag + b * left;
  }
}

/** A step's fraction of the time in which the velocity changes wholly. The error goes as its fourth power. */
const STEP_FRACTION = 0.08;
/** After this many settling times the launch is forgotten, and the shell sinks steadily. */
const SETTLED = 30;
/** Only absurd speeds need more, and they get no answer. */
const MOST_STEPS = 10_000;

/** Sets a flight's inputs from its launch velocity through the air, and the steady acceleration that pulls on it. */
export function launch(flight: AirFlight, air: Vec3, pull: Vec3): void {
  const gravity = Math.sqrt(pull.x * pull.x + pull.y * pull.y + pull.z * pull.z);
  // With no pull, any direction serves as down.
  const x = gravity > 0 ? pull.x / gravity : 0;
  const y = gravity > 0 ? pull.y / gravity : -1;
  const z = gravity > 0 ? pull.z / gravity : 0;
  const sink = air.x * x + air.y * y + air.z * z;
  const levelX = air.x - x * sink;
  const levelY = air.y - y * sink;
  const levelZ = air.z - z * sink;
  flight.levelSquared = levelX * levelX + levelY * levelY + levelZ * levelZ;
  flight.climb = -sink;
  flight.gravity = gravity;
}
