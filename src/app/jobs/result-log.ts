import * as z from "zod";
import { Digest } from "../../math/digest.ts";
import { observe } from "../observe.ts";
import { Store } from "../storage/store.ts";
import { Job } from "./job.ts";

const RESULTS_VERSION = 1;
/** Of each kind. */
export const MOST_RESULTS = 10;
/** Characters stored of each kind. A browser gives a site about five million. */
const ROOM = 400_000;

/** A fingerprint of each thing that a result depends on, by the words for it, such as "the scene". */
export type Inputs = Record<string, string>;

/** Something that the user waited for, or drove. */
export type StoredResult<Data> = {
  /** When it was started, in milliseconds since 1970. No two share one. */
  at: number;
  /** What it was run on, in words. */
  ranOn: string;
  inputs: Inputs;
  /** False if it is running, or was stopped or failed part of the way. */
  isWhole: boolean;
  faults: string[];
  data: Data;
};

/** One kind of result. `name` is part of its key in storage. */
export type ResultFormat<Data> = { name: string; what: string; data: z.ZodType<Data> };

const fingerprints = new WeakMap<object, string>();

/** An object's is worked out once, so it must never change. */
export function fingerprint(value: object | string): string {
  if (typeof value === "string") return new Digest().addText(value).toString();
  const known = fingerprints.get(value) ?? fingerprint(JSON.stringify(value));
  fingerprints.set(value, known);
  return known;
}

/** Those of a result's inputs that are no longer as they were. */
export function changedSince({ inputs }: StoredResult<unknown>, now: Inputs): string[] {
  return Object.keys(inputs).filter((name) => name in now && now[name] !== inputs[name]);
}

/** A fault in a user's module or setting costs only the parts of a result that need it. Any other ends the job. */
export function excuse(result: StoredResult<unknown>, error: Error): undefined {
  if (error.name !== "InputError") throw error;
  result.faults = [...new Set([...result.faults, error.message])];
}

/** The latest results of one kind. A new one never replaces the last, and they outlast the screen and the page. */
export class ResultLog<Data> {
  /** Newest first. */
  results: StoredResult<Data>[];
  shown: StoredResult<Data> | undefined;
  /** The latest job of this visit, and its result. */
  latest: { job: Job; result: StoredResult<Data> } | undefined;
  readonly store: Store<{ results: StoredResult<Data>[] }>;

  constructor({ name, what, data }: ResultFormat<Data>, storage?: ConstructorParameters<typeof Store>[1]) {
    const result = z.object({
      at: z.number(),
      ranOn: z.string(),
      inputs: z.record(z.string(), z.string()),
      isWhole: z.boolean(),
      faults: z.array(z.string()),
      data: data as z.ZodType,
    }) as z.ZodType<StoredResult<Data>>;
    const schema = z.object({ version: z.literal(RESULTS_VERSION), results: z.array(result).default([]) });
    this.store = new Store({ key: `deflection.results.${name}`, version: RESULTS_VERSION, schema, what }, storage);
    this.results = this.store.save.results;
    this.shown = this.results[0];
    observe(this);
  }

  get job(): Job | undefined {
    return this.latest?.job;
  }

  /** Shows a new result, and starts the job that makes it. `work` should `keep` each part as it arrives. */
  start(
    { ranOn, inputs, data, size }: Pick<StoredResult<Data>, "ranOn" | "inputs" | "data"> & { size: number },
    work: (job: Job, result: StoredResult<Data>) => Promise<unknown>,
  ): void {
    this.job?.cancel();
    const result = this.begin(ranOn, inputs, data);
    const job = new Job(size, async (job) => {
      await work(job, result);
      result.isWhole = job.isRunning && result.faults.length === 0;
      if (this.results.includes(result)) this.keep(result);
    });
    this.latest = { job, result };
  }

  /** Shows a new result. It is not one of `results` until there is something in it to `keep`. */
  begin(ranOn: string, inputs: Inputs, data: Data): StoredResult<Data> {
    const at = Math.max(Date.now(), (this.results[0]?.at ?? 0) + 1);
    this.shown = observe({ at, ranOn, inputs, isWhole: false, faults: [], data });
    return this.shown;
  }

  /** Stores a result with the `added` data, beside any that another tab has stored. */
  keep(result: StoredResult<Data>, added?: Partial<Data>): void {
    if (added) result.data = { ...result.data, ...added };
    const among = (others: StoredResult<Data>[]): StoredResult<Data>[] =>
      [result, ...others.filter(({ at }) => at !== result.at)].sort((a, b) => b.at - a.at).slice(0, MOST_RESULTS);
    this.results = among(this.results);
    if (JSON.stringify(result).length > ROOM) {
      this.store.notice = "This result is too large for the browser to keep. Save it as a file before you leave.";
      return;
    }
    this.store.update((save) => {
      let used = 0;
      save.results = among(save.results).filter((each) => {
        used += JSON.stringify(each).length;
        return each === result || used <= ROOM;
      });
    });
  }
}
