import { DynamicTexture } from "@babylonjs/core/Materials/Textures/dynamicTexture";
import { Texture } from "@babylonjs/core/Materials/Textures/texture";
import type { Scene } from "@babylonjs/core/scene";
import { hash01 } from "../hash.ts";

/** Metres of ground that the texture covers before it repeats. */
export const TURF_METRES = 96;
const TEXELS = 1024;
const FACETS = 20;

/** Faint facets and specks, in greys, by which the eye reads speed and distance on any colour of ground. */
export function createTurf(scene: Scene): Texture {
  const texture = new DynamicTexture("turf", TEXELS, scene, true);
  const pen = texture.getContext();
  const wrap = (index: number): number => (index + FACETS) % FACETS;
  const corner = (column: number, row: number): [number, number] => [
    ((column + 0.7 * hash01(wrap(column), wrap(row), 1)) * TEXELS) / FACETS,
    ((row + 0.7 * hash01(wrap(column), wrap(row), 2)) * TEXELS) / FACETS,
  ];
  for (let column = -1; column < FACETS; column++) {
    for (let row = -1; row < FACETS; row++) {
      for (const half of [0, 1]) {
        const grey = Math.round(240 + 15 * hash01(wrap(column), wrap(row), 3 + half));
        pen.fillStyle = pen.strokeStyle = `rgb(${grey} ${grey} ${grey})`;
        pen.beginPath();
        pen.moveTo(...corner(column + half, row + half));
        pen.lineTo(...corner(column + 1, row));
        pen.lineTo(...corner(column, row + 1));
        pen.closePath();
        pen.fill();
        pen.stroke();
      }
    }
  }
  pen.fillStyle = "rgb(0 0 0 / 9%)";
  for (let speck = 0; speck < 5000; speck++)
    pen.fillRect(TEXELS * hash01(speck, 1), TEXELS * hash01(speck, 2), 1 + 3 * hash01(speck, 3), 2);
  texture.update();
  texture.wrapU = texture.wrapV = Texture.WRAP_ADDRESSMODE;
  return texture;
}
