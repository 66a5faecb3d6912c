import * as z from "zod";
import { Digest } from "../../math/digest.ts";
import { observe } from "../observe.ts";
import { type KeyValueStorage, keysUnder, Store, type StoredFormat } from "../storage/store.ts";
import { workStorage } from "../storage/work-storage.ts";
import { Job } from "./job.ts";

const RESULTS_VERSION = 1;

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

type Saved<Data> = { results: StoredResult<Data>[] };

/**
 * The results of one kind, which stay until the user deletes them. Each is stored as a list of one, under a key of its own,
 * so that tabs never write over each other and deleting needs no room. Earlier releases left longer lists.
 */
export class ResultLog<Data> {
  /** Newest first. */
  results: StoredResult<Data>[];
  shown: StoredResult<Data> | undefined;
  /** The latest job of this visit, and its result. */
  latest: { job: Job; result: StoredResult<Data> } | undefined;
  /** What the user should be told, if anything. */
  notice: string | undefined;
  private readonly format: StoredFormat<Saved<Data>>;

  constructor(
    { name, what, data }: ResultFormat<Data>,
    private readonly storage: () => KeyValueStorage = () => workStorage,
  ) {
    const result = z.object({
      at: z.number(),
      ranOn: z.string(),
      inputs: z.record(z.string(), z.string()),
      isWhole: z.boolean(),
      faults: z.array(z.string()),
      data: data as z.ZodType,
    }) as z.ZodType<StoredResult<Data>>;
    const schema = z.object({ version: z.literal(RESULTS_VERSION), results: z.array(result).default([]) });
    this.format = { key: `deflection.results.${name}`, version: RESULTS_VERSION, schema, what };
    const stores = this.stores();
    const byTime = new Map(stores.flatMap(({ save }) => save.results).map((each) => [each.at, each]));
    this.results = [...byTime.values()].sort((a, b) => b.at - a.at);
    this.notice = stores.find(({ notice }) => notice)?.notice;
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

  /** Stores a result with the `added` data. */
  keep(result: StoredResult<Data>, added?: Partial<Data>): void {
    if (added) result.data = { ...result.data, ...added };
    this.results = [result, ...this.results.filter(({ at }) => at !== result.at)].sort((a, b) => b.at - a.at);
    const text = JSON.stringify({ version: RESULTS_VERSION, results: [result] });
    this.storage().setItem(`${this.format.key}.${result.at}`, text);
  }

  remove(result: StoredResult<Data>): void {
    const isOther = ({ at }: StoredResult<Data>): boolean => at !== result.at;
    for (const store of this.stores()) {
      if (store.save.results.every(isOther)) continue;
      const results = store.save.results.filter(isOther);
      if (results.length > 0) store.update((save) => Object.assign(save, { results }));
      else store.remove();
    }
    this.results = this.results.filter(isOther);
    if (this.shown === result) this.shown = this.results[0];
  }

  private stores(): Store<Saved<Data>>[] {
    return keysUnder(this.storage(), this.format.key).map((key) => new Store({ ...this.format, key }, this.storage));
  }
}
