import { vec3 } from "../../math/vec3.ts";
import type { Scene } from "../../protocol/scene.ts";
import { WHITE } from "../colour.ts";
import { fence } from "../models/scenery.ts";
import type { Daylight } from "./daylight.ts";
import type { GroundMesh } from "./ground.ts";

/** Metres of one panel. A longer side than this many of them has longer panels. */
const PANEL = 8;
const MOST_PANELS = 120;
/** Metres outside the map at which the fence stands, clear of any hull that is on it. */
const OUTSIDE = 0.6;

/** A striped fence along the map's edge. */
export function fenceMap(daylight: Daylight, { terrain }: Scene, ground: GroundMesh): void {
  const panels = daylight.instances(fence(), "fence", false);
  const reach = terrain.size / 2 + OUTSIDE;
  const count = Math.min(Math.ceil((2 * reach) / PANEL), MOST_PANELS);
  const length = (2 * reach) / count;
  for (let side = 0; side < 4; side++) {
    const yaw = (side * Math.PI) / 2;
    const [sin, cos] = [Math.sin(yaw), Math.cos(yaw)];
    const post = (index: number) => {
      const along = index * length - reach;
      const [x, z] = [along * cos + reach * sin, reach * cos - along * sin];
      return vec3(x, ground.surfaceAt(x, z), z);
    };
    for (let index = 0; index < count; index++) {
      const rise = post(index + 1).y - post(index).y;
      panels.placeBox(post(index), vec3(Math.hypot(length, rise), 1, 1), WHITE, yaw, 0, Math.atan2(rise, length));
    }
  }
  panels.commit();
}
