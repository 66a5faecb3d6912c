import { clamp } from "../../math/scalar.ts";
import { heightAt, type Terrain } from "../../terrain/terrain.ts";

const PIXELS = 96;

/** A picture of the hills, as a data URL: high ground is lighter, and lit from the north-west. Its first row is the south. */
export function reliefOf(terrain: Terrain): string {
  const step = terrain.size / PIXELS;
  const image = new ImageData(PIXELS, PIXELS);
  for (let pixel = 0; pixel < PIXELS * PIXELS; pixel++) {
    const x = ((pixel % PIXELS) + 0.5) * step - terrain.size / 2;
    const z = (Math.floor(pixel / PIXELS) + 0.5) * step - terrain.size / 2;
    const height = heightAt(terrain, x, z);
    const slope = (height - heightAt(terrain, x - step, z + step)) / step;
    image.data.set([255, 255, 255, clamp(34 + 2.2 * height + 45 * slope, 6, 110)], 4 * pixel);
  }
  const canvas = Object.assign(document.createElement("canvas"), { width: PIXELS, height: PIXELS });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas.toDataURL();
}
