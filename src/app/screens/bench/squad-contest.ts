import type { Showing } from "../../../bench/squad/contest.ts";
import { Job } from "../../jobs/job.ts";
import { observe } from "../../observe.ts";

const NAMES = { path: "squad, paths", linear: "squad, linear", auto: "squad, auto" };
/** Seconds of play that are timed. */
const SECONDS = 15;

/** The page's run of `npm run bench:squad`, on its smaller field. */
export class SquadContest {
  job: Job | undefined;
  rows: (Showing & { name: string })[] = [];

  constructor() {
    observe(this);
  }

  start(): void {
    const kinds = Object.keys(NAMES) as (keyof typeof NAMES)[];
    this.rows = [];
    this.job = new Job(kinds.length, async (job) => {
      for (const kind of kinds) {
        const { hand, squad } = await job.run({ tanks: 0 }, (api) => api.timeSquad(kind, SECONDS));
        const earlier = this.rows.length > 0 ? this.rows : [{ ...hand, name: "by hand" }];
        this.rows = [...earlier, { ...squad, name: NAMES[kind] }];
        // As in a game, the engine is to see only one kind of creep.
        job.stopWorkers();
      }
    });
  }
}
