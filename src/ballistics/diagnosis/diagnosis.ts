import type { Vec3 } from "../../math/vec3.ts";
import type { Integration } from "../options.ts";
import type { Solution } from "../shot.ts";

export type MissCause =
  "none" | "gravity" | "speed" | "damping" | "origin" | "delay" | "inherited-velocity" | "prediction" | "unknown";

/** A gunner's options, to spread over the old ones or to pass to `configure`. One that is `undefined` must be unset. */
export type Fix = Partial<Integration> & {
  gravity?: number | Vec3;
  speed?: number;
  solver?: "exact";
  barrelLength?: number;
  velocity?: Vec3;
  windUp?: number;
  gravityFactor?: undefined;
  maxApex?: undefined;
  time?: undefined;
};

/** Why a shell missed. `fix` is empty if no option mends it. */
export type Diagnosis = { cause: MissCause; message: string; fix: Fix };

/** A shot, with the `barrelLength` and `inheritedVelocity` that it was solved with. Each is zero if left out. */
export type DiagnosedShot = Solution & { barrelLength?: number };
