import type { Impact } from "../../protocol/events.ts";
import { isInWater, type Scene, WATER_LEVEL } from "../../protocol/scene.ts";

export function isSplash({ waters }: Scene, { struck, point }: Impact): boolean {
  return struck === "ground" && point.y < WATER_LEVEL + 0.3 && isInWater(waters, point);
}
