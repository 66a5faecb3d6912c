import { norm } from "../math/scalar.ts";
import { copy, distance, length, scale, subtract, type Vec3, vec3, ZERO } from "../math/vec3.ts";

/** m/s², and m/s on top of that. A velocity that changes faster than this has jumped. */
const HARDEST_MANOEUVRE = 15;
const LEAST_JUMP = 0.05;
/** Standard deviations of noise that a jump must also exceed. */
const NOISE_GATE = 8;
/** Jumps in a row after which they count as the way that the target moves. A jump between two frames shows in both. */
const MOST_JUMPS = 3;
/** Seconds. A velocity that would take longer to die away is a new course. */
const LONGEST_SLIDE = 2;

const latestChange = /* @__PURE__ */ vec3();
const steadyChange = /* @__PURE__ */ vec3();

/** m/s: the most by which an exact velocity can change in `dt` seconds without having jumped. */
export function leastJump(dt: number): number {
  return HARDEST_MANOEUVRE * dt + LEAST_JUMP;
}

/**
 * Tells a knock-back from a sharp turn. In both the velocity jumps, but after a knock it sinks back to what it was.
 * Until that is settled, and through the slide, the target is taken to hold its old course.
 */
export class JoltFilter {
  /** "jumped" until the next reading shows what the jump was. "turned" and "recovered" last for one reading. */
  state: "steady" | "jumped" | "sliding" | "turned" | "recovered" = "steady";
  /** m/s that the target has beyond its course. */
  readonly slide: Vec3 = vec3();
  /** Seconds: the slide has `slide` times this still to go. */
  slideTime = 0;
  readonly course: Vec3 = vec3();
  private readonly last = vec3();
  private readonly lastChange = vec3();
  private lastDt = 0;
  private jumps = 0;

  constructor(private readonly trackScale: number) {}

  get isJolted(): boolean {
    return this.state === "jumped" || this.state === "sliding";
  }

  /** `dt` is the seconds since the last reading, or 0 for the first. `noise` is the velocity's, in m/s. */
  update(velocity: Vec3, dt: number, noise: number): void {
    const { last, lastChange, slide, course, isJolted } = this;
    const allowed = this.trackScale * leastJump(dt) + NOISE_GATE * noise;
    const change = subtract(latestChange, velocity, last);
    const stretch = this.lastDt > 0 ? dt / this.lastDt : 0;
    // A hard but steady acceleration, as in a tight turn, is no jump.
    const jumps =
      dt > 0 && length(change) > allowed && distance(change, scale(steadyChange, lastChange, stretch)) > allowed;
    copy(lastChange, change);
    copy(last, velocity);
    this.lastDt = dt;
    if (jumps || (isJolted && dt > 0)) {
      const before = length(slide);
      const now = length(subtract(slide, velocity, course));
      const braking = (before - now) / dt;
      if (now > LEAST_JUMP && braking * LONGEST_SLIDE > now && Math.abs(slide.y) < norm(slide.x, slide.z)) {
        this.state = "sliding";
        this.slideTime = now / (2 * braking);
        this.jumps = 0;
        return;
      }
      if (jumps && now > allowed && this.jumps++ < MOST_JUMPS) {
        this.state = "jumped";
        return;
      }
      this.state = now <= allowed || this.state === "sliding" ? "recovered" : "turned";
    } else this.state = "steady";
    copy(slide, ZERO);
    this.slideTime = 0;
    if (!jumps) this.jumps = 0;
    copy(course, velocity);
  }
}
