import { addScaled, clone, vec3 } from "../../math/vec3.ts";
import type { Priors } from "../experience.ts";
import type { Track } from "../track.ts";
import type { Model } from "./model.ts";
import { MotionFit, reach } from "./motion-fit.ts";
import { MotionLog } from "./motion-log.ts";

/** One fit serves horizons within this ratio of its own. */
const SAME_HORIZON = 1.2;
/** Fits kept for one target, and for its kind. The one that was used longest ago makes way. */
const MOST_FITS = 6;

const UNTRAINED = /* @__PURE__ */ new MotionFit(1);

const ratio = (a: number, b: number): number => (a > b ? a / b : b / a);

function nearest(fits: MotionFit[], horizon: number): MotionFit | undefined {
  let best: MotionFit | undefined;
  for (const fit of fits) if (!best || ratio(fit.horizon, horizon) < ratio(best.horizon, horizon)) best = fit;
  return best;
}

function serves(fit: MotionFit | undefined, horizon: number): fit is MotionFit {
  return fit !== undefined && ratio(fit.horizon, horizon) < SAME_HORIZON;
}

/** Puts a fit at the head of a list, in place of any other for its horizon. */
function keep(fits: MotionFit[], fit: MotionFit): void {
  if (fits[0] === fit) return;
  const rival = nearest(fits, fit.horizon);
  fits.splice(serves(rival, fit.horizon) ? fits.indexOf(rival) : MOST_FITS - 1, 1);
  fits.unshift(fit);
}

/** Holds the target's velocity, and adds what a regression on its last few seconds says of how it will stray from that. */
export function fitted(track: Track, priors: Priors): Model {
  const log = new MotionLog(track);
  const fits: MotionFit[] = [];
  const fitsOfKind = priors.about<MotionFit[]>(fitted, () => []);

  return {
    observe: () => log.record(),
    asked(horizon) {
      log.record();
      if (!(horizon > 0)) return;
      const own = nearest(fits, horizon);
      const peer = serves(own, horizon) ? undefined : nearest(fitsOfKind, horizon);
      const fit = serves(own, horizon) ? own : new MotionFit(horizon, own ?? peer);
      fit.train(log, track.shape.radius);
      keep(fits, fit);
      keep(fitsOfKind, fit);
    },
    forecast(horizon) {
      const position = clone(track.position);
      const velocity = clone(track.velocity);
      const fit = nearest(fits, horizon) ?? UNTRAINED;
      const correction = fit.correction(log.now, horizon, vec3());
      return { path: (time, out) => addScaled(out, addScaled(out, position, velocity, time), correction, reach(time)) };
    },
  };
}
