import type { Vec3 } from "../../math/vec3.ts";
import type { Priors } from "../experience.ts";
import type { Ledger } from "../ledger.ts";
import type { Shooter } from "../line-of-fire.ts";
import type { Track } from "../track.ts";
import { Auto, freeFall, leadersOfKind } from "./auto.ts";
import type { Model, ModelFactory, ModelForecast } from "./model.ts";
import { Recollection } from "./route.ts";
import { linear } from "./straight.ts";
import { Trails } from "./trails.ts";

/** Seconds for which a target must have been aimed at to be worth studying for its own sake. */
const STAYING = 5;

/**
 * `auto` for one of a crowd, most of whom get one shell and are gone. It goes by what the target's kind has taught, and
 * needs no watching. Only a target that stays, or that is somewhere new, is studied in full.
 */
export class PasserBy implements Model {
  private study: Auto | undefined;
  private readonly trails: Trails;
  private readonly metAt: number;
  private recalled = { time: Number.NaN, horizon: 0, route: undefined as ModelForecast | undefined };

  constructor(
    private readonly track: Track,
    private readonly priors: Priors,
    private readonly ledger: Ledger,
    private readonly rivals: Record<string, ModelFactory>,
  ) {
    this.trails = Trails.ofKind(track, priors);
    this.metAt = track.time;
  }

  observe(): void {
    this.study?.observe();
  }

  nextDue(): number {
    return this.study?.nextDue() ?? Infinity;
  }

  asked(horizon: number, shooter?: Shooter): void {
    const { track, trails } = this;
    if (!this.study) {
      const route = new Recollection(track).forecast(trails, horizon);
      this.recalled = { time: track.time, horizon, route };
      if (track.isInCrowd && track.time < this.metAt + STAYING && !trails.claimStudy(track, route !== undefined))
        return;
      this.study = new Auto(track, this.priors, this.ledger, this.rivals);
      this.study.observe();
    }
    this.study.asked(horizon, shooter);
  }

  fired(arrival: Vec3, shooter?: Shooter): void {
    this.study?.fired(arrival, shooter);
  }

  forecast(horizon: number, shooter?: Shooter): ModelForecast {
    const { track, priors, ledger, rivals, recalled } = this;
    if (this.study) return this.study.forecast(horizon, shooter);
    for (const name of leadersOfKind(track, priors, rivals)) {
      if (name in rivals) return rivals[name](track, priors, ledger).forecast(horizon);
      if (name !== "route") continue;
      const isRecalled = recalled.time === track.time && recalled.horizon === horizon;
      const route = isRecalled ? recalled.route : new Recollection(track).forecast(this.trails, horizon);
      if (route) return { path: route.path, isPicked: true };
    }
    return freeFall(track) ?? linear(track).forecast(horizon);
  }
}
