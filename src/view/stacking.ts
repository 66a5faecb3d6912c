/** A box on the screen, by its centre, in pixels. */
export type ScreenBox = { x: number; y: number; width: number; height: number };

/** Moves a box up (−1) or down (1) until it is clear of those already placed, and adds it to them. */
export function stack(placed: ScreenBox[], box: ScreenBox, way: number): ScreenBox {
  const overlaps = (other: ScreenBox): boolean =>
    Math.abs(other.x - box.x) < (other.width + box.width) / 2 &&
    Math.abs(other.y - box.y) < (other.height + box.height) / 2 - 0.01;
  for (let other = placed.find(overlaps); other; other = placed.find(overlaps))
    box.y = other.y + (way * (other.height + box.height)) / 2;
  placed.push(box);
  return box;
}
