import { aimLineLayer, arcLayer, interceptLayer, liftLayer } from "./aim.ts";
import { missLayer, trailLayer } from "./flight.ts";
import type { OverlayLayer, Subject } from "./layer.ts";
import type { Pen } from "./pen.ts";
import { candidatesLayer, heatLayer, pathLayer, routeLayer } from "./prediction.ts";

/** In the legend's order, which is also that of the number keys: 1 to 9, and then 0. */
export const LAYERS: OverlayLayer[] = [
  arcLayer,
  aimLineLayer,
  liftLayer,
  pathLayer,
  interceptLayer,
  routeLayer,
  trailLayer,
  missLayer,
  candidatesLayer,
  heatLayer,
];

/** The layer that a number key switches, by the key's `code`. */
export function layerOfKey(code: string, layers: OverlayLayer[] = LAYERS): OverlayLayer | undefined {
  return layers[(Number(/^Digit(\d)$/.exec(code)?.[1]) + 9) % 10];
}

export function drawOverlay(pen: Pen, subject: Omit<Subject, "plan">, shown: ReadonlySet<string>): void {
  const plan = subject.snapshot.frame.plans.find(({ tank }) => tank === subject.gunner);
  // The heat map goes under the rest.
  for (const layer of new Set([heatLayer, ...LAYERS]))
    if (shown.has(layer.id)) layer.draw(pen.use(layer.colour), { ...subject, plan });
}
