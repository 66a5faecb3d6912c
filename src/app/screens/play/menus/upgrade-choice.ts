import type { MissionStatus } from "../../../../protocol/status.ts";
import type { Upgrade } from "../../../../protocol/upgrades.ts";

/** The upgrades chosen in one attempt. The sim runs a few ticks ahead of the screen, so a choice takes a moment to show. */
export class UpgradeChoice {
  private readonly chosen: Upgrade[] = [];

  /** Whether there is an offer that has not been answered. */
  isOpen({ offer, upgrades, outcome }: MissionStatus): boolean {
    return !outcome && offer.length > 0 && upgrades.length >= this.chosen.length;
  }

  choose(upgrade: Upgrade): void {
    this.chosen.push(upgrade);
  }

  /** The choice that the sim has yet to take, as of its latest status. */
  pending({ upgrades }: MissionStatus): Upgrade | undefined {
    return this.chosen[upgrades.length];
  }
}
