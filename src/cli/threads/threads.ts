import { availableParallelism } from "node:os";
import { Tinypool } from "tinypool";
import { InputError } from "../../io/error.ts";
import { threadOptions } from "../../io/thread-options.ts";
import { endlessLoop, type Modules, PATIENCE } from "../../runner/custom/fault.ts";
import { listenForCtrlC } from "../interrupt.ts";
import { Progress } from "../output/progress.ts";
import { Heartbeat } from "./heartbeat.ts";
import type { TaskRequest, TaskResponse, Tasks } from "./run-worker.ts";

/** Milliseconds between looks at the runs. Looks are counted, not timed, so a computer that has slept blames nobody. */
const LOOK = 250;

type Running = { heartbeat: Heartbeat; modules: Modules; call: number; looks: number; fail(error: Error): void };

/**
 * Runs a command's work on every core, shows its progress, and hears Ctrl-C. Users' modules run only here, where one that
 * never answers can be stopped, and where its timers end with its thread.
 */
export class Threads {
  /** Once it is aborted, each run ends where it is, and those still to start give nothing. */
  readonly stop = listenForCtrlC();
  /** A pool for each thread, so that one can be replaced while the others work. */
  private readonly pools = new Set<Tinypool>();
  private readonly idlePools: Tinypool[] = [];
  private readonly progress: Progress;
  private readonly timer = setInterval(() => this.look(), LOOK);
  private readonly running = new Set<Running>();
  private readonly queue: (() => void)[] = [];
  private idle: number;
  private finished = 0;
  private isOver = false;

  private constructor(private readonly runs: number) {
    const count = Math.min(availableParallelism(), runs);
    this.idle = count;
    this.progress = new Progress(runs > 1 ? `${runs} runs on ${count} ${count === 1 ? "core" : "cores"}:` : "Running");
  }

  /** `work` will call `run` this many times. */
  static async use<Result>(runs: number, work: (threads: Threads) => Promise<Result>): Promise<Result> {
    const threads = new Threads(runs);
    try {
      return await work(threads);
    } finally {
      clearInterval(threads.timer);
      threads.isOver = true;
      threads.queue.length = 0;
      threads.progress.finish();
      await Promise.all([...threads.pools].map((pool) => pool.destroy()));
    }
  }

  /** `input` is made only when a thread is free, so that a long queue holds little. */
  async run<Name extends keyof Tasks>(
    task: Name,
    input: () => Parameters<Tasks[Name]>[0],
    modules: Modules,
  ): Promise<Awaited<ReturnType<Tasks[Name]>> | undefined> {
    if (this.idle-- <= 0) await new Promise<void>((resolve) => this.queue.push(resolve));
    const hasSpareCore = 2 * this.runs <= availableParallelism();
    const answer =
      this.stop.aborted || this.isOver
        ? undefined
        : await this.onThread({ task, input: input(), modules, hasSpareCore });
    if (answer && "refusal" in answer) throw new InputError(answer.refusal);
    this.finished++;
    this.idle++;
    this.queue.shift()?.();
    return answer?.result as Awaited<ReturnType<Tasks[Name]>> | undefined;
  }

  /** A thread in which a user's module may have left state runs nothing more, or results would depend on the cores. */
  private async onThread(request: Omit<TaskRequest, "heartbeat">): Promise<TaskResponse> {
    const pool = this.idlePools.pop() ?? new Tinypool(threadOptions("run-worker", import.meta.url));
    this.pools.add(pool);
    const answer = await this.watched(pool, request);
    if ("result" in answer && !answer.keepsState) this.idlePools.push(pool);
    else if (this.pools.delete(pool)) await pool.destroy();
    return answer;
  }

  private watched(pool: Tinypool, request: Omit<TaskRequest, "heartbeat">): Promise<TaskResponse> {
    return new Promise((resolve, fail) => {
      const running = { heartbeat: new Heartbeat(), modules: request.modules, call: 0, looks: 0, fail };
      this.running.add(running);
      pool
        .run({ ...request, heartbeat: running.heartbeat.slots })
        .finally(() => this.running.delete(running))
        .then(resolve, fail);
    });
  }

  /** Only the time within one call of a module counts against it. The sim may take as long as it needs. */
  private look(): void {
    let done = this.finished;
    for (const running of this.running) {
      const { heartbeat, modules } = running;
      const { kind, number } = heartbeat.call;
      running.looks = kind && number === running.call ? running.looks + 1 : 0;
      running.call = number;
      if (kind && running.looks * LOOK >= PATIENCE * 1000) running.fail(endlessLoop(modules[kind]?.name ?? kind));
      if (this.stop.aborted) heartbeat.stop();
      done += heartbeat.progress;
    }
    this.progress.update(done / this.runs);
  }
}
