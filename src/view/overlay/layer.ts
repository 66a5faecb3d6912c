import type { InterpolatedFrame } from "../../protocol/interpolated-frame.ts";
import type { Plan } from "../../protocol/plan.ts";
import type { Scene } from "../../protocol/scene.ts";
import type { Pen } from "./pen.ts";

export type Subject = {
  scene: Scene;
  snapshot: InterpolatedFrame;
  /** The gunner that is being followed, and its plan unless it is a wreck. */
  gunner: number;
  plan: Plan | undefined;
};

/** One switch of the debug overlay. The pen comes to `draw` in the layer's colour. */
export type OverlayLayer = {
  id: string;
  name: string;
  /** One sentence for the legend. */
  meaning: string;
  colour: string;
  /** How the legend draws its sample: a shape in `colour`, or a scale of colours. */
  swatch: "line" | "dashes" | "ring" | "dots" | string[];
  draw(pen: Pen, subject: Subject): void;
};
