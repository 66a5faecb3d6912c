import type { MissionStatus } from "../../protocol/status.ts";
import type { Upgrade } from "../../protocol/upgrades.ts";

/** The latest choice of upgrade. The sim gets it a little after it is made, so it takes a moment to show. */
export class UpgradeChoice {
  /** `taken` is how many the player had when it was made. */
  private latest: { upgrade: Upgrade; wave: number; taken: number } | undefined;

  /** Whether there is an offer that has not been answered. */
  isOpen(status: MissionStatus): boolean {
    return !status.outcome && status.offer.length > 0 && !this.pending(status);
  }

  choose(upgrade: Upgrade, { wave, upgrades }: MissionStatus): void {
    this.latest = { upgrade, wave, taken: upgrades.length };
  }

  /** The choice that the sim has yet to take, as of a status. */
  pending({ wave, upgrades }: MissionStatus): Upgrade | undefined {
    const { latest } = this;
    return latest?.wave === wave && latest.taken === upgrades.length ? latest.upgrade : undefined;
  }
}
