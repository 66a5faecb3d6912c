import { centreOn, fittedView } from "../../view/orbit.ts";
import type { Host } from "../host.ts";
import { Viewer } from "./viewer.ts";

/** The fraction of the page's width that a menu leaves free. A narrow page has no room beside it. */
function freeWidth(menuEdge: number): number {
  const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  return Math.max(0.5, 1 - (menuEdge * rem) / innerWidth);
}

/** A live scene that is kept beside a menu, whose right is `menuEdge` rem from the page's left. */
export class Backdrop extends Viewer {
  constructor(
    host: Host,
    private readonly menuEdge: number,
  ) {
    super(host, {}, (renderer, first) => fittedView(renderer, first, freeWidth(menuEdge)));
  }

  override draw(seconds: number): void {
    super.draw(seconds, (renderer) => {
      centreOn(renderer, 1 - freeWidth(this.menuEdge) / 2);
      return this.shownLayers;
    });
  }
}
