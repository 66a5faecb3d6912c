import { type Command, NO_COMMAND } from "../../protocol/command.ts";
import { CommandBuffer } from "../command-buffer.ts";
import type { Control } from "../messages.ts";
import type { Limits } from "./limits.ts";
import type { Peer } from "./peer.ts";

const AUTOPILOT: Command = { ...NO_COMMAND, autopilot: true };

/** A seat in a match. Times are milliseconds of play, so a relay that was held up blames nobody. */
export class Player {
  control: Control;
  peer: Peer | undefined;
  /** Whether the peer has had all the turns so far. */
  isLive = false;
  isLoaded = false;
  hasFinished = false;
  /** When a command or a hash last came. */
  heardAt = 0;
  private commandAt = 0;
  private readonly buffer = new CommandBuffer();

  constructor(
    readonly seat: number,
    readonly isBot: boolean,
  ) {
    this.control = isBot ? "bot" : "person";
    if (isBot) this.buffer.add(AUTOPILOT);
  }

  /** A person whose hashes and word count. */
  get hasVote(): boolean {
    return !this.isBot && this.control !== "out-of-step";
  }

  give(command: Command, time: number): void {
    if (!this.hasVote) return;
    this.control = "person";
    this.commandAt = time;
    this.buffer.add(command);
  }

  putOutOfStep(): void {
    this.control = "out-of-step";
    this.buffer.add(AUTOPILOT);
  }

  /** The seat's command for this turn, if it has a new one. */
  take(time: number, { idleTime, botTime }: Limits): Command | undefined {
    const silence = time - this.commandAt;
    if (this.control === "person" && silence >= idleTime) {
      this.control = "idle";
      this.buffer.add({ ...NO_COMMAND, weapon: this.buffer.latest.weapon });
    } else if (this.control === "idle" && silence >= botTime) {
      this.control = "bot";
      this.buffer.add(AUTOPILOT);
    }
    return this.buffer.take();
  }
}
