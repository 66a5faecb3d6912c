import { clamp } from "../../../math/scalar.ts";

/** Where the scene shows between the panels: the middle and the width of that part, as fractions of the page's width. */
export function freeSpace(): { middle: number; width: number } {
  const { left = 0, width = innerWidth } = document.querySelector(".sandbox .middle")?.getBoundingClientRect() ?? {};
  // Within these, tanks are neither too small to see nor pressed against the panels.
  return { middle: (left + width / 2) / innerWidth, width: clamp(width / innerWidth, 0.35, 0.54) };
}
