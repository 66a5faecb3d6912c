import { headingOf, quat } from "../math/quat.ts";
import { set, vec3 } from "../math/vec3.ts";
import type { Controls, Driver, Pose } from "./drivers/driver.ts";
import type { TankMotion } from "./motion.ts";
import type { Tank } from "./tank.ts";
import type { Traction } from "./traction.ts";

// A row: the controls, what the driver's hold adds to each in a tick of it.
const SPEED = 1;
const TURN = 2;
const GAIN = 3;
const STRIDE = 4;

const position = vec3();
const rotation = quat();
const pose: Pose = { x: 0, z: 0, heading: 0, speed: 0 };
const controls: Controls = { heading: 0, speed: 0 };

/** Asks drivers what they want, and works the controls for them through a hold, which spares a visit to their objects. */
export class DriverSystem {
  private readonly rows: Float64Array;
  /** By tank: the ticks of its hold that have gone, and 1 if they need no work. */
  private readonly elapsed: Int32Array;
  private readonly coasting: Uint8Array;

  /** `held` has, by tank, the ticks that are left of its hold. */
  constructor(
    private readonly motion: TankMotion,
    private readonly traction: Traction,
    private readonly held: Int32Array,
  ) {
    this.rows = new Float64Array(motion.count * STRIDE);
    this.elapsed = new Int32Array(motion.count);
    this.coasting = new Uint8Array(motion.count);
  }

  /** Brings a driver's controls up to date with the hold that it gave, and gives them. */
  private controlsOf({ index, driver }: Tank): Controls {
    const at = index * STRIDE;
    if (this.elapsed[index] > 0) {
      driver.controls.heading = this.rows[at];
      driver.controls.speed = this.rows[at + SPEED];
    }
    return driver.controls;
  }

  /** Gives a tank a new driver, which starts from the controls as they now stand. */
  handOver(tank: Tank, create: (controls: Controls) => Driver): void {
    tank.driver = create(this.controlsOf(tank));
    this.elapsed[tank.index] = 0;
  }

  drive(tanks: Tank[]): void {
    const { motion, traction, rows, held, elapsed, coasting } = this;
    for (let tank = 0; tank < held.length; tank++) {
      if (!motion.isPresent(tank)) continue;
      if (held[tank] <= 0 || !traction.isSteady(tank)) {
        this.ask(tanks[tank]);
        continue;
      }
      held[tank]--;
      elapsed[tank]++;
      if (coasting[tank] === 1) continue;
      const at = tank * STRIDE;
      controls.heading = rows[at] += rows[at + TURN];
      controls.speed = rows[at + SPEED] += rows[at + GAIN];
      if (!traction.carryOn(tank, controls)) traction.drive(tank, controls);
      else if (rows[at + TURN] === 0 && rows[at + GAIN] === 0 && traction.coasts(tank)) coasting[tank] = 1;
    }
  }

  private ask(tank: Tank): void {
    const { motion, traction, rows } = this;
    const { index, driver, knock } = tank;
    const at = index * STRIDE;
    motion.position(index, position);
    pose.x = position.x;
    pose.z = position.z;
    pose.heading = headingOf(motion.rotation(index, rotation));
    pose.speed = motion.speed(index);
    const wanted = this.controlsOf(tank);
    const hold = driver.steer(pose, this.elapsed[index] + 1);
    rows[at] = wanted.heading;
    rows[at + SPEED] = wanted.speed;
    rows[at + TURN] = hold?.turn ?? 0;
    rows[at + GAIN] = hold?.gain ?? 0;
    this.elapsed[index] = this.coasting[index] = 0;
    const carriesOn = knock.x === 0 && knock.z === 0 && traction.isSteady(index) && traction.carryOn(index, wanted);
    // A hull that slides is not where its driver expects, so it is asked again at once.
    const grips = carriesOn || traction.drive(index, wanted, knock);
    this.held[index] = grips ? (hold?.ticks ?? 0) : 0;
    set(knock, 0, 0, 0);
  }
}
