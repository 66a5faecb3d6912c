import type { Scenario } from "../../scenario/schema.ts";
import { spotOf } from "../../sim/place.ts";
import { type Placement, placementFault, withSentries } from "./placement.ts";

/** Not `auto`, which would leave the player nothing to choose. */
export const SENTRY_PREDICTORS = ["direct", "linear", "turn", "learned"] as const;
export type SentryPredictor = (typeof SENTRY_PREDICTORS)[number];

const deployments = new WeakMap<Scenario, Deployment>();

/** Where the player has put a mission's sentries. */
export class Deployment {
  readonly placements: Placement[];

  /** The same one each time, so that the player's choices outlast an attempt and a visit to another screen. */
  static of(scenario: Scenario): Deployment {
    const deployment = deployments.get(scenario) ?? new Deployment(scenario);
    deployments.set(scenario, deployment);
    return deployment;
  }

  private constructor(private readonly scenario: Scenario) {
    this.placements = scenario.tanks.flatMap(({ sentry, gunner, position }, tank) => {
      if (!sentry || !gunner) return [];
      const predictor = SENTRY_PREDICTORS.find((name) => name === gunner.predictor) ?? "linear";
      const { x, z } = spotOf(position);
      return { tank, position: [x, z], predictor };
    });
  }

  applyTo(scenario: Scenario): Scenario {
    return withSentries(scenario, this.placements);
  }

  /** Why a sentry cannot stand at a spot, or null if it can. */
  faultAt({ tank }: Placement, spot: [number, number]): string | null {
    return placementFault(this.applyTo(this.scenario), tank, spot);
  }

  /** Moves a sentry if it can stand there. Otherwise gives the reason. */
  move(placement: Placement, spot: [number, number]): string | null {
    const fault = this.faultAt(placement, spot);
    if (!fault) placement.position = spot;
    return fault;
  }
}
