import { type Vec3, vec3 } from "../math/vec3.ts";
import type { Sighting } from "./predictors/predictor.ts";

/** The best estimate of one tank's motion. Its tick is −1 until the first reading arrives. */
export class Track implements Sighting {
  tick = -1;
  readonly position: Vec3 = vec3();
  readonly velocity: Vec3 = vec3();
  heading = 0;
  turnRate = 0;
  speed = 0;
  acceleration = 0;
  topSpeed = 0;
}
