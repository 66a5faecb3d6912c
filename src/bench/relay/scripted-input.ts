import { createRandom, type Random } from "../../math/random.ts";
import { vec3 } from "../../math/vec3.ts";
import { type Command, NO_COMMAND } from "../../protocol/command.ts";

/** A busy player: the pointer moves in every frame, and the tank drives and stands by turns. */
export class ScriptedInput {
  private readonly random: Random;
  private keys = NO_COMMAND;
  private changeAt = 0;

  constructor(seed: number) {
    this.random = createRandom(seed, "input");
  }

  /** `time` is in milliseconds. */
  command(time: number): Command {
    const { between } = this.random;
    if (time >= this.changeAt) {
      const drives = this.keys.throttle === 0;
      this.keys = { ...NO_COMMAND, throttle: drives ? 1 : 0, steer: drives ? between(-1, 1) : 0 };
      this.changeAt = time + (drives ? between(500, 1500) : between(2000, 2500));
    }
    const bearing = time / 3000;
    const aim = { x: 60 * Math.sin(bearing) + between(), z: 60 * Math.cos(bearing) + between() };
    const way = vec3(0.8 * Math.sin(bearing), -0.6, 0.8 * Math.cos(bearing));
    const ray = { from: vec3(between(), 45 + between(), between()), way };
    return { ...this.keys, aim, ray, fire: between() < 0.02, ...(between() < 0.002 && { mark: aim }) };
  }
}
