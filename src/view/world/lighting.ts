import { Vector3 } from "@babylonjs/core/Maths/math.vector";
import { toRadians } from "../../math/scalar.ts";
import type { Landscape, Scene, TimeOfDay } from "../../protocol/scene.ts";
import { mix, type Rgb, rgb, shade } from "../colour.ts";

/** The sun's bearing and elevation in degrees; then the sun, the sky's light, the ground's, the zenith, haze and clouds. */
type Row = [bearing: number, elevation: number, ...colours: string[]];

const LIGHTS: Record<Landscape, Record<TimeOfDay, Row>> = {
  meadow: {
    day: [232, 38, "#ffdfae", "#8196b8", "#6a6a4c", "#4f93dc", "#e9e6d6", "#fffaf0"],
    dawn: [108, 22, "#ffcf9e", "#8790b4", "#6c6258", "#6f9bd6", "#fad9c2", "#ffe9dc"],
    dusk: [252, 19, "#ffa862", "#5f6ea6", "#4c4450", "#38447f", "#e39c7c", "#f7a888"],
  },
  desert: {
    day: [222, 46, "#ffd7a0", "#96889f", "#8f6a48", "#5f9fd0", "#fbdcb2", "#fffaf0"],
    dawn: [112, 21, "#ffc89a", "#8a86b0", "#7e6058", "#6d90cc", "#f9cdb4", "#ffe4d4"],
    dusk: [246, 22, "#ffb464", "#6670b0", "#4a4258", "#40397a", "#e58a66", "#fa9a78"],
  },
  snow: {
    day: [240, 32, "#ffdcb0", "#94a8d6", "#8b93ad", "#5a86cf", "#ece0e6", "#fffaf0"],
    dawn: [116, 19, "#ffbfa0", "#8794c8", "#8484a6", "#6485cc", "#f6d2d2", "#ffe6e4"],
    dusk: [256, 19, "#ffa268", "#5a6aa4", "#4a4c78", "#27346e", "#b58aa6", "#dc98a4"],
  },
};

export type Lighting = Record<"sun" | "skyLight" | "bounce" | "zenith" | "haze" | "clouds", Rgb> & {
  /** The way that sunlight travels. */
  sunlight: Vector3;
  strength: number;
  /** All the light together, for what has no faces to be lit by. */
  ambient: Rgb;
};

export function lightingOf({ landscape, timeOfDay, visibility }: Scene): Lighting {
  const [bearing, elevation, ...colours] = LIGHTS[landscape][timeOfDay];
  const [sun, clearSky, bounce, zenith, clearHaze, clouds] = colours.map(rgb);
  const [round, up] = [toRadians(bearing), toRadians(elevation)];
  const sunlight = new Vector3(Math.sin(round), Math.tan(up), Math.cos(round)).normalize().negate();
  // Fog takes from the sun what it gives to the sky, and is greyer than a far haze.
  const isFoggy = visibility !== null;
  const strength = isFoggy ? 0.55 : timeOfDay === "day" ? 0.86 : 1;
  const haze = isFoggy ? mix(clearHaze, shade(clearSky, 1.2), timeOfDay === "dusk" ? 0.7 : 0.35) : clearHaze;
  const skyLight = isFoggy ? mix(clearSky, clearHaze, 0.2) : clearSky;
  const [red, green, blue] = skyLight.map((part, channel) => Math.min(1, part + 0.6 * strength * sun[channel]));
  return { sun, skyLight, bounce, zenith, haze, clouds, sunlight, strength, ambient: [red, green, blue] };
}
