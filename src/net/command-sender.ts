import { clamp } from "../math/scalar.ts";
import type { Command } from "../protocol/command.ts";
import { rounded } from "../replay/numbers.ts";
import { type Clock, Timer } from "./clock.ts";
import { CommandBuffer } from "./command-buffer.ts";
import { commandSchema } from "./commands.ts";

/** Milliseconds between commands: at least, when only the aim has moved, and at most while frames are drawn. */
const LEAST_GAP = 15;
export const AIM_GAP = 50;
const KEEP_ALIVE = 250;

/** Rounded as a replay keeps it, and within what the relay takes. A pointer that is over nothing sensible aims nowhere. */
function sendable(given: Command): Command {
  const command = rounded({ ...given, throttle: clamp(given.throttle, -1, 1), steer: clamp(given.steer, -1, 1) });
  const { aim, ray, mark, ...controls } = command;
  return commandSchema.safeParse(command).data ?? commandSchema.parse({ ...controls, aim: null });
}

/** Thins a command a frame to those worth sending. */
export class CommandSender {
  private readonly buffer = new CommandBuffer();
  private readonly timer: Timer;
  private sentAt = -Infinity;
  private isUrgent = false;

  constructor(
    private readonly transmit: (command: Command) => void,
    clock: Clock,
  ) {
    this.timer = new Timer(clock);
  }

  send(given: Command, now: number): void {
    const command = sendable(given);
    const { latest } = this.buffer;
    this.isUrgent ||= (["throttle", "steer", "fire", "weapon", "mark", "upgrade"] as const).some(
      (control) => command[control] !== latest[control],
    );
    this.buffer.add(command);
    const wait = this.sentAt + (this.isUrgent ? LEAST_GAP : AIM_GAP) - now;
    // There may be no later frame to send it.
    if (wait > 0) this.timer.set(wait, () => this.flush(now + wait));
    else this.flush(now);
  }

  private flush(now: number): void {
    const { buffer } = this;
    const command = buffer.take() ?? (now - this.sentAt >= KEEP_ALIVE ? buffer.latest : undefined);
    this.isUrgent = buffer.isWaiting;
    if (buffer.isWaiting) this.timer.set(LEAST_GAP, () => this.flush(now + LEAST_GAP));
    else this.timer.clear();
    if (!command) return;
    this.sentAt = now;
    this.transmit(command);
  }
}
