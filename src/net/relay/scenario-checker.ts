import { Tinypool } from "tinypool";
import { InputError } from "../../io/error.ts";
import { threadOptions } from "../../io/thread-options.ts";
import type { Clock } from "../clock.ts";
import { duration } from "./limits.ts";

/** Checks hosted scenarios on a thread of their own, since a large one takes as long as twenty turns. */
export class ScenarioChecker {
  /** It lasts only while there is work. */
  private pool: Tinypool | undefined;
  private readonly waiting = new Set<string>();

  constructor(
    private readonly checkTime: number,
    private readonly clock: Clock,
  ) {}

  /** Gives the fault, if there is one. An address has one place in the queue, so nobody can fill it. */
  check(text: string, address: string): Promise<string | undefined> {
    if (this.waiting.has(address)) throw new InputError("Your last mission is still being checked.");
    this.waiting.add(address);
    this.pool ??= new Tinypool(threadOptions("scenario-worker", import.meta.url));
    const timeout = new AbortController();
    const cancel = this.clock.after(this.checkTime, () => timeout.abort());
    return this.pool
      .run(text, { signal: timeout.signal })
      .catch((error) =>
        timeout.signal.aborted
          ? `The relay could not check the mission within ${duration(this.checkTime)}.`
          : `The relay could not check the mission (${error.message}).`,
      )
      .finally(() => {
        cancel();
        this.waiting.delete(address);
        if (this.waiting.size === 0) this.close();
      });
  }

  close(): void {
    void this.pool?.destroy();
    this.pool = undefined;
  }
}
