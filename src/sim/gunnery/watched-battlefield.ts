import type { Forecaster } from "../../tracking/forecaster.ts";
import { TankBattlefield } from "./tank-battlefield.ts";

/** The arena for a sight that only looks. No tracker learns that it was asked, so the run goes on as it would have. */
export class WatchedBattlefield extends TankBattlefield {
  override isGrounded(tank: number): boolean {
    return this.arena.units.grounded[tank] === 1;
  }

  override forecaster(tank: number): Forecaster {
    return this.watchedForecaster(tank);
  }
}
