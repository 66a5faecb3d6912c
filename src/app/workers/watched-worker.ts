import { type Remote, releaseProxy, wrap } from "comlink";
import { endlessLoop, type Modules, PATIENCE } from "../../runner/custom/fault.ts";
import { observe } from "../observe.ts";

/** Milliseconds between looks, and the most that one counts for, so that a computer that has slept blames nobody. */
const LOOK = { interval: 250, most: 2000 };
/** Seconds of silence after which a worker counts as dead, and more for each tank, since a large scene is slow to build. */
const SILENCE = { usual: 15, perTank: 0.002 };

/** What the worker has been given to do. */
export type Workload = Modules & { tanks: number };

type Life<Api> = { worker: Worker; api: Remote<Api>; ready: Promise<unknown>; waiting: Set<(error: Error) => void> };

/** A worker whose calls fail, and never hang, when it dies or falls silent. The next call gets a new one. */
export class WatchedWorker<Api extends { prepare(): Promise<void> }> {
  /** 0 to 1, as the worker last posted it. */
  progress = 0;
  private life: Life<Api> | undefined;
  private silentFor = 0;
  private causeOfDeath: Error | undefined;

  constructor(private readonly spawn: () => Worker) {
    observe(this, "progress");
  }

  get isBusy(): boolean {
    return Boolean(this.life?.waiting.size);
  }

  call<Result>({ tanks, predictor, driver }: Workload, ask: (api: Remote<Api>) => Promise<Result>): Promise<Result> {
    this.life ??= this.start();
    const life = this.life;
    const suspects = [predictor, driver].flatMap((module) => module?.name ?? []).join(" or ");
    const patience = (suspects ? PATIENCE : SILENCE.usual) + tanks * SILENCE.perTank;
    return new Promise((resolve, reject) => {
      life.waiting.add(reject);
      // Fetching Havok takes as long as the network does, and is not watched.
      const answer = life.ready.then(() => {
        let looked = performance.now();
        const watch = setInterval(() => {
          if (this.life !== life) return clearInterval(watch);
          const now = performance.now();
          this.silentFor += Math.min(now - looked, LOOK.most) / 1000 / life.waiting.size;
          looked = now;
          if (this.silentFor < patience) return;
          this.stop(suspects ? endlessLoop(suspects) : new Error("The simulation stopped answering."));
        }, LOOK.interval);
        return ask(life.api).finally(() => clearInterval(watch));
      });
      answer.then(resolve, reject).finally(() => life.waiting.delete(reject));
    });
  }

  /** As `call`, for work that a new worker would know nothing of. */
  resume<Result>(load: Workload, ask: (api: Remote<Api>) => Promise<Result>): Promise<Result> {
    return this.life ? this.call(load, ask) : Promise.reject(this.causeOfDeath);
  }

  /** Calls in progress fail with `error`, or are left unanswered without one. */
  stop(error?: Error): void {
    const { life } = this;
    this.life = undefined;
    this.progress = 0;
    this.causeOfDeath = error;
    // Comlink would otherwise hold on to unanswered calls, and through them to the screen that made them.
    life?.api[releaseProxy]();
    life?.worker.terminate();
    if (error) for (const reject of life?.waiting ?? []) reject(error);
  }

  private start(): Life<Api> {
    const worker = this.spawn();
    this.silentFor = 0;
    worker.addEventListener("message", ({ data }) => {
      this.silentFor = 0;
      this.progress = typeof data === "number" ? data : 0;
    });
    worker.addEventListener("error", (event) => {
      event.preventDefault();
      this.stop(new Error(`The simulation stopped: ${event.message ?? "its script could not be loaded"}.`));
    });
    const api = wrap<Api>(worker);
    const ready = (api as Remote<{ prepare(): Promise<void> }>).prepare();
    ready.catch((error) => this.stop(error));
    return { worker, api, ready, waiting: new Set() };
  }
}
