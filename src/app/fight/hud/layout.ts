import { clamp } from "../../../math/scalar.ts";
import type { ScreenBox } from "../../../view/stacking.ts";

/** Something to be written beside its `anchor`, on one side if there is room. Sizes are in pixels. */
export type Tag = { key: string; anchor: ScreenBox; width: number; height: number; side: "above" | "below" };

/** Pixels between a tag and its anchor, which its pointer spans, and between a tag and anything else. */
const STEM = 9;
const MARGIN = 2;
/** What a spot must save, in pixels of distance, before a tag leaves the one that it has. */
const STICKINESS = 22;
/** Covering a pixel of anything is worse than any distance, and of a target far worse than of other writing. */
const COST = { target: 1e6, writing: 1e3 };

/** Spots to try: tag widths sideways, and rows outward. A negative row is on the other side. */
const SPOTS = [0, 1, 2, 3, 4, 5, 6, -1, -2, -3, -4, -5, -6, -7].flatMap((row) =>
  [0, -0.55, 0.55, -1.1, 1.1, -1.65, 1.65, -2.2, 2.2].map((shift) => ({ row, shift })),
);

/** Square pixels. */
export function overlap(a: ScreenBox, b: ScreenBox, margin = 0): number {
  const across = Math.min((a.width + b.width) / 2 + margin - Math.abs(a.x - b.x), a.width, b.width);
  const down = Math.min((a.height + b.height) / 2 + margin - Math.abs(a.y - b.y), a.height, b.height);
  return Math.max(0, across) * Math.max(0, down);
}

/** Finds each tag a place that covers no target, panel or other tag, and keeps it there from frame to frame. */
export class TagLayout {
  private spots = new Map<string, number>();

  /** Earlier tags choose first. Gives a box for each. */
  place(
    tags: Tag[],
    targets: ScreenBox[],
    panels: ScreenBox[],
    screen: { width: number; height: number },
  ): ScreenBox[] {
    const before = this.spots;
    this.spots = new Map();
    const writing = [...panels];
    return tags.map(({ key, anchor, width, height, side }) => {
      const way = side === "above" ? -1 : 1;
      let best = { cost: Infinity, spot: 0, box: anchor };
      for (const [spot, { row, shift }] of SPOTS.entries()) {
        const outward = (anchor.height + height) / 2 + STEM + (row < 0 ? -row - 1 : row) * (height + 2 * MARGIN);
        const x = clamp(anchor.x + shift * width, width / 2, screen.width - width / 2);
        const y = clamp(anchor.y + (row < 0 ? -way : way) * outward, height / 2, screen.height - height / 2);
        const box = { x, y, width, height };
        let cost = Math.hypot(x - anchor.x, y - anchor.y) + (row < 0 ? 2 * height : 0);
        if (before.get(key) === spot) cost -= STICKINESS;
        if (cost >= best.cost) continue;
        for (const target of targets) cost += COST.target * overlap(box, target) + overlap(box, target, MARGIN);
        for (const other of writing) cost += COST.writing * overlap(box, other) + overlap(box, other, MARGIN);
        if (cost < best.cost) best = { cost, spot, box };
      }
      this.spots.set(key, best.spot);
      writing.push(best.box);
      return best.box;
    });
  }
}
