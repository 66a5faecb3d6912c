import { Job } from "./job.ts";
import type { Inputs, ResultLog, StoredResult } from "./result-log.ts";

/** A job whose result is kept as each part of it arrives. */
export class LoggedJob<Data> extends Job {
  readonly result: StoredResult<Data>;

  constructor(
    private readonly log: ResultLog<Data>,
    { ranOn, inputs, data }: { ranOn: string; inputs: Inputs; data: Data },
    runs: number,
  ) {
    super(runs);
    this.result = log.begin(ranOn, inputs, data);
  }

  protected keep(): void {
    this.log.keep(this.result);
  }

  /** A fault in a user's module or setting costs only the parts that need it. Any other ends the job. */
  protected excuse(error: Error): undefined {
    if (error.name !== "InputError") throw error;
    const { faults } = this.result;
    if (!faults.includes(error.message)) faults.push(error.message);
    return undefined;
  }

  protected override follow(work: Promise<unknown>): void {
    super.follow(
      work.then(() => {
        this.result.isWhole = this.result.faults.length === 0;
        if (this.log.results.includes(this.result)) this.keep();
      }),
    );
  }
}
