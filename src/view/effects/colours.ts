import { mix, type Rgb, rgb } from "../colour.ts";

export const HOT: Rgb = rgb("#fff3b8");
export const FLAME: Rgb = rgb("#ff9a26");
const EMBER = rgb("#e2481c");
export const SOOT: Rgb = rgb("#3d383a");
export const GUNSMOKE: Rgb = rgb("#f1ece2");

/** `life` runs from 0, white hot, to 1. */
export function flameColour(life: number): Rgb {
  return life < 0.35 ? mix(HOT, FLAME, life / 0.35) : mix(FLAME, EMBER, (life - 0.35) / 0.5);
}

/** Of whatever warns the player. */
export const DANGER = "#ff4a2e";
