import type { Vec3 } from "../math/vec3.ts";
import type { Label } from "./overlay/pen.ts";
import { type ScreenBox, stack } from "./stacking.ts";

/** A place on the canvas, as fractions of its width and height from the top left. */
export type ScreenPoint = { x: number; y: number; inFront: boolean };

/** In ems of the label's font: a label's height with its spacing, and the mean width of a letter. */
const ROW = 1.75;
const LETTER = 0.52;

/** Shows labels as page text over the canvas, which stays sharp at any size. */
export class Labels {
  private readonly layer = document.createElement("div");
  /** Pixels: the size of the labels' font. */
  em = 14;

  constructor(canvas: HTMLCanvasElement) {
    this.layer.className = "world-labels";
    this.layer.ariaHidden = "true";
    canvas.after(this.layer);
    this.measure();
  }

  measure(): void {
    this.em = Number.parseFloat(getComputedStyle(this.layer).fontSize) || this.em;
  }

  show(labels: Label[], project: (point: Vec3) => ScreenPoint, width: number, height: number): void {
    const { layer, em } = this;
    const placed: ScreenBox[] = [];
    for (const { point, text, colour, side } of labels) {
      const screen = project(point);
      if (!screen.inFront || Math.abs(screen.x - 0.5) > 0.55 || Math.abs(screen.y - 0.5) > 0.55) continue;
      const way = side === "above" ? -1 : 1;
      const element =
        (layer.children[placed.length] as HTMLElement | undefined) ?? layer.appendChild(document.createElement("span"));
      const size = { width: (text.length * LETTER + 1.4) * em, height: ROW * em };
      const box = stack(placed, { x: screen.x * width, y: screen.y * height + way * size.height, ...size }, way);
      if (element.textContent !== text) element.textContent = text;
      element.style.color = colour;
      element.style.transform = `translate(${box.x.toFixed(1)}px, ${box.y.toFixed(1)}px) translate(-50%, -50%)`;
    }
    while (layer.children.length > placed.length) layer.lastElementChild?.remove();
  }
}
