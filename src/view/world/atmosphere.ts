import type { Vec3 } from "../../math/vec3.ts";
import type { InterpolatedFrame } from "../../protocol/interpolated-frame.ts";
import type { Scene } from "../../protocol/scene.ts";

export const MOST_CLEARINGS = 4;
export const MOST_FIRELIGHTS = 4;

/** How thick the fog is beyond sight: for the player, and for someone who is shown what it hides. */
const THICK = 0.9;
const THIN = 0.45;

/** What every surface's shader is told about a moment. Each array is rows of four numbers. */
export class Atmosphere {
  /** Where the fog is clear: x, z and radius. */
  readonly clearings = new Float32Array(4 * MOST_CLEARINGS);
  /** Explosions and fires: x, y, z, and the metres that each lights. */
  readonly firelights = new Float32Array(4 * MOST_FIRELIGHTS);
  /** The tank that cover must not hide: x, y, z, and the metres round it that are kept clear. */
  readonly cutaway = new Float32Array(4);
  /** Seconds, the fog's thickness, and the brightness of firelight. */
  readonly weather = new Float32Array(4);

  /** A crowd is not `isDetailed`: it has no time for firelight or see-through cover. */
  constructor(
    readonly scene: Scene,
    readonly isDetailed: boolean,
  ) {
    this.weather[2] = scene.timeOfDay === "dusk" ? 1.5 : 0.8;
  }

  /** Starts a moment, with no firelight yet. */
  begin(seconds: number, snapshot: InterpolatedFrame, subject: number): void {
    this.weather[0] = seconds;
    this.firelights.fill(0);
    this.cutaway.fill(0);
    if (subject < 0) return;
    const { x, y, z } = snapshot.tankPosition(subject);
    const { size } = this.scene.tanks[subject];
    this.cutaway.set([x, y, z, 5 + Math.max(size.x, size.z) / 2]);
  }

  /** Clears the fog as far as the player and its spotters see. */
  seeAsPlayer(snapshot: InterpolatedFrame): void {
    const { tanks, player, visibility } = this.scene;
    if (visibility === null) return;
    const spotters = tanks.flatMap(({ spots, team }, tank) =>
      spots > 0 && team === tanks[player].team && snapshot.health(tank) > 0 ? [tank] : [],
    );
    const rows = [player, ...spotters].slice(0, MOST_CLEARINGS).flatMap((tank) => {
      const { x, z } = snapshot.tankPosition(tank);
      return [x, z, Math.max(tank === player ? visibility : 0, tanks[tank].spots), 0];
    });
    this.clearings.fill(0).set(rows);
    this.weather[1] = THICK;
  }

  /** Thins the fog, and clears it round what the camera looks at from `distance` metres. */
  seeAll({ x, z }: Vec3, distance: number): void {
    this.clearings.fill(0).set([x, z, Math.max(this.scene.visibility ?? 0, distance)]);
    this.weather[1] = THIN;
  }

  /** Only the brightest few are kept. */
  addFirelight({ x, y, z }: Vec3, reach: number): void {
    const { firelights } = this;
    let dimmest = 0;
    for (let at = 4; at < firelights.length; at += 4) if (firelights[at + 3] < firelights[dimmest + 3]) dimmest = at;
    if (reach > firelights[dimmest + 3]) firelights.set([x, y, z, reach], dimmest);
  }
}
