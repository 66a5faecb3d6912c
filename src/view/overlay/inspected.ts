import type { ShotRecord } from "../../protocol/shot-record.ts";
import { arcLayer } from "./aim.ts";
import { missLayer, trailLayer } from "./flight.ts";
import type { Pen } from "./pen.ts";
import { pathLayer } from "./prediction.ts";

const ACTUAL = "#b6f56a";

/** One shot, plan beside outcome, in the colours of the overlay's layers. */
export function drawShot(pen: Pen, { plan, predicted, actual, flown, seen, impact }: ShotRecord): void {
  const [expected, reached] = [predicted, actual].map((path) => path[path.length - 1]);
  pen.use(arcLayer.colour).arc(plan, 4);
  pen.use(trailLayer.colour).line(flown, 2);
  pen.use(pathLayer.colour).line(predicted, 3.5);
  pen.ringUnit(expected, impact.target, 3);
  pen.label(expected, "Predicted");
  pen.use(ACTUAL).line(actual, 2.5);
  pen.ringUnit(reached, impact.target, 2, 1.1);
  pen.label(reached, "Really here", "below");
  pen.use("#ffffff").dot(seen.position, 9);
  pen.label(seen.position, "Seen");
  if (impact.miss) pen.use(missLayer.colour).line([impact.miss.shell, impact.miss.hull], 3);
}
