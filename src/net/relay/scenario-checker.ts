import { Tinypool } from "tinypool";
import { InputError } from "../../io/error.ts";
import { threadOptions } from "../../io/thread-options.ts";
import type { Clock } from "../clock.ts";
import { duration, type Limits } from "./limits.ts";

/** Checks hosted scenarios on a thread of their own, since a large one takes as long as twenty turns. */
export class ScenarioChecker {
  /** It lasts only while there is work. */
  private pool: Tinypool | undefined;
  /** The address of each check in the queue. */
  private readonly waiting: string[] = [];

  constructor(
    private readonly limits: Limits,
    private readonly clock: Clock,
  ) {}

  /** Gives the fault, if there is one. An address has only a few places in the queue, so nobody can fill it. */
  check(text: string, address: string): Promise<string | undefined> {
    const { checksPerAddress, checkTime } = this.limits;
    if (this.waiting.filter((each) => each === address).length >= checksPerAddress)
      throw new InputError("Your earlier missions are still being checked. Try again in a moment.");
    this.waiting.push(address);
    this.pool ??= new Tinypool(threadOptions("scenario-worker", import.meta.url));
    const timeout = new AbortController();
    const cancel = this.clock.after(checkTime, () => timeout.abort());
    return this.pool
      .run(text, { signal: timeout.signal })
      .catch((error) =>
        timeout.signal.aborted
          ? `The relay could not check the mission within ${duration(checkTime)}.`
          : `The relay could not check the mission (${error.message}).`,
      )
      .finally(() => {
        cancel();
        this.waiting.splice(this.waiting.indexOf(address), 1);
        if (this.waiting.length === 0) this.close();
      });
  }

  close(): void {
    void this.pool?.destroy();
    this.pool = undefined;
  }
}
