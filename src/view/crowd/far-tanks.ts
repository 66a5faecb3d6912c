import { quat } from "../../math/quat.ts";
import { distance, vec3 } from "../../math/vec3.ts";
import type { InterpolatedFrame } from "../../protocol/interpolated-frame.ts";
import { TANK } from "../../protocol/rules.ts";
import type { Scene } from "../../protocol/scene.ts";
import { type Rgb, rgb, shade, teamColours, WHITE } from "../colour.ts";
import { Instances } from "../instances.ts";
import { MeshBuilder } from "../models/mesh-builder.ts";
import { CHARRED } from "../tanks.ts";
import type { Daylight } from "../world/daylight.ts";
import { CROWD, type Detail } from "./detail.ts";

/** Metres beyond which a tank is drawn larger than life, so that it never shrinks to less than a few pixels. */
const TRUE_SIZE_WITHIN = 1300;

const position = vec3();
const rotation = quat();

/** A hull and a turret, in 24 triangles. */
function block(): MeshBuilder {
  return new MeshBuilder()
    .box(shade(WHITE, 0.85), [3.4, 1.8, 6], [0, -0.1, 0])
    .box(WHITE, [2.2, 1.1, 2.6], [0, 1.3, -0.2]);
}

/** The tanks that are too far off for detail: one draw call, with no shadows and no turning turrets. */
export class FarTanks extends Instances {
  private readonly paints: Rgb[];
  /** By tank, its size over the standard one's along x, y and z. */
  private readonly stretches: Float32Array;

  constructor(daylight: Daylight, { teams, tanks }: Scene) {
    super(daylight.light(block(), "far tanks", false));
    this.mesh.receiveShadows = false;
    const paints = teamColours(teams).map(rgb);
    this.paints = tanks.map(({ team }) => paints[team]);
    this.stretches = new Float32Array(
      tanks.flatMap(({ size }) => [size.x / TANK.width, size.y / TANK.height, size.z / TANK.length]),
    );
  }

  /** Gives the tanks that it has left to be drawn in full. */
  draw(snapshot: InterpolatedFrame, detail: Detail): number[] {
    const near: number[] = [];
    for (let tank = 0; tank < this.paints.length; tank++) {
      const health = snapshot.health(tank);
      if (health < 0) continue;
      snapshot.tankPosition(tank, position);
      if (detail.isNear(position) && near.length < CROWD) {
        near.push(tank);
        continue;
      }
      const size = Math.max(1, distance(position, detail.eye ?? position) / TRUE_SIZE_WITHIN);
      const { x, y, z, w } = snapshot.tankRotation(tank, rotation);
      const at = this.claim(health === 0 ? CHARRED : this.paints[tank], 1);
      // The matrix is written in place: composing one through Babylon's classes takes four times as long.
      const { rows, stretches } = this;
      const wide = size * stretches[3 * tank];
      const tall = size * stretches[3 * tank + 1];
      const long = size * stretches[3 * tank + 2];
      rows[at] = wide * (1 - 2 * (y * y + z * z));
      rows[at + 1] = wide * 2 * (x * y + z * w);
      rows[at + 2] = wide * 2 * (x * z - y * w);
      rows[at + 4] = tall * 2 * (x * y - z * w);
      rows[at + 5] = tall * (1 - 2 * (x * x + z * z));
      rows[at + 6] = tall * 2 * (y * z + x * w);
      rows[at + 8] = long * 2 * (x * z + y * w);
      rows[at + 9] = long * 2 * (y * z - x * w);
      rows[at + 10] = long * (1 - 2 * (x * x + y * y));
      rows[at + 12] = position.x;
      rows[at + 13] = position.y + size - 1;
      rows[at + 14] = position.z;
      rows[at + 15] = 1;
    }
    this.commit();
    return near;
  }
}
