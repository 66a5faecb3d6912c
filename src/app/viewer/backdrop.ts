import type { Scenario } from "../../scenario/schema.ts";
import { centreOn, fittedView } from "../../view/orbit.ts";
import type { Host } from "../host.ts";
import { OPENING_PRESET, PRESETS } from "../presets.ts";
import { Viewer } from "./viewer.ts";

/** Rem from the page's left edge to the right of the title's menu, with a margin. */
const MENU_EDGE = 28;

/** The fraction of the page's width that the menu leaves free. A narrow page has no room beside it. */
function freeWidth(): number {
  const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  return Math.max(0.5, 1 - (MENU_EDGE * rem) / innerWidth);
}

/** The live scene behind the title, kept beside its menu. */
export class Backdrop extends Viewer {
  constructor(host: Host) {
    super(host, {}, (renderer, first) => fittedView(renderer, first, freeWidth()));
    this.gunner = 0;
    this.show({ scenario: PRESETS.get(OPENING_PRESET) as Scenario, as: "new" });
  }

  override draw(seconds: number): void {
    super.draw(seconds, (renderer) => {
      centreOn(renderer, 1 - freeWidth() / 2);
      return this.shownLayers;
    });
  }
}
