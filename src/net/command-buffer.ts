import { type Command, NO_COMMAND } from "../protocol/command.ts";

/** Marks, and upgrades, that may wait. Nobody makes more by hand, even during a stall. */
const MOST_WAITING = 8;

/** A pointer that is in use moves with every command, which saves comparing the rest. */
const isSame = (command: Command, other: Command | undefined): boolean =>
  command.aim?.x === other?.aim?.x && JSON.stringify(command) === JSON.stringify(other);

/**
 * Holds commands that come faster than they are taken. The latest counts, but a tap (fire, mark or upgrade) in one that
 * it replaced is kept.
 */
export class CommandBuffer {
  /** Without its mark and upgrade. */
  latest: Command = NO_COMMAND;
  /** Whether a command was added since the last was taken, or a tap is still to begin or end. */
  isWaiting = false;
  private hasFired = false;
  private readonly marks: Command["mark"][] = [];
  private readonly upgrades: Command["upgrade"][] = [];
  private lastTaken: Command | undefined;

  add({ mark, upgrade, ...held }: Command): void {
    this.hasFired ||= held.fire && !this.latest.fire;
    if (mark && this.marks.length < MOST_WAITING) this.marks.push(mark);
    if (upgrade && this.upgrades.length < MOST_WAITING) this.upgrades.push(upgrade);
    this.latest = held;
    this.isWaiting = true;
  }

  /** The next command, or nothing if it would only repeat the last. */
  take(): Command | undefined {
    if (!this.isWaiting) return undefined;
    const { latest, marks, upgrades } = this;
    const held = { ...latest, fire: latest.fire || this.hasFired };
    const [mark, upgrade] = [marks.shift(), upgrades.shift()];
    const isRepeat = isSame(held, this.lastTaken) && !mark && !upgrade;
    this.lastTaken = held;
    this.hasFired = false;
    this.isWaiting = held.fire !== latest.fire || marks.length + upgrades.length > 0;
    return isRepeat ? undefined : { ...held, ...(mark && { mark }), ...(upgrade && { upgrade }) };
  }
}
