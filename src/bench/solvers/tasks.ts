import type { Random } from "../../math/random.ts";
import { createRandom } from "../../math/random.ts";
import { TAU } from "../../math/scalar.ts";
import { vec3 } from "../../math/vec3.ts";
import type { InterceptCase } from "./baselines.ts";

/** `course` is radians from the line of fire: 0 flees and π closes. */
function task(random: Random, speed: number, range: number, targetSpeed: number, course: number): InterceptCase {
  const bearing = random.between(0, TAU);
  const position = vec3(range * Math.sin(bearing), random.between(-10, 10), range * Math.cos(bearing));
  const velocity = vec3(targetSpeed * Math.sin(bearing + course), 0, targetSpeed * Math.cos(bearing + course));
  return { origin: vec3(), target: { position, velocity }, speed, gravity: 9.81 };
}

const KINDS: Record<string, (random: Random) => InterceptCase> = {
  ordinary: (r) => task(r, 60, r.between(40, 130), r.between(0, 10), r.between(0, TAU)),
  "800 m/s": (r) => task(r, 800, r.between(40, 1000), Math.max(0, r.between(-15, 15)), Math.PI / 2),
  "Edge of range": (r) => task(r, 60, r.between(330, 400), r.between(0, 5), r.between(0, TAU)),
  "Fast target": (r) => task(r, 60, r.between(40, 400), r.between(50, 150), r.between(2.4, 3.9)),
};

export function taskSets(count: number): Record<string, InterceptCase[]> {
  const random = createRandom(1, "solver benchmark");
  return Object.fromEntries(
    Object.entries(KINDS).map(([name, draw]) => [name, Array.from({ length: count }, () => draw(random))]),
  );
}
