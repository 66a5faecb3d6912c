import { USUAL_DURATION } from "../../../bench/scale/duration.ts";
import { count, kindOf } from "../../../bench/scale/format.ts";
import { reportOf, type ScaleReport, summarise } from "../../../bench/scale/report.ts";
import type { BattleSettings } from "../../../bench/scale/scene.ts";
import { LEAST_WARM_UP } from "../../../bench/scale/trial.ts";
import { fingerprint, type Inputs, type ResultLog } from "../../jobs/result-log.ts";

const STEPS = [250, 1000, 2500, 5000, 10_000];
const SETTINGS = { duration: USUAL_DURATION, warmUp: LEAST_WARM_UP, repeats: 1 };

export function battleInputs({ gunners, bodies, predictor, solver, terrain, seed, battle }: BattleSettings): Inputs {
  // Results that were kept before there was a choice of battle are of shuttles, and are not out of date.
  const unusual = battle === "shuttles" ? [] : [battle];
  return { "the battle": fingerprint([gunners, bodies, predictor, solver, terrain, seed, ...unusual].join()) };
}

/** Measures the battle at rising sizes up to the one chosen, just as `deflection bench --repeats 1` does. */
export function runScaleSweep(log: ResultLog<ScaleReport>, largest: BattleSettings): void {
  const counts = [...STEPS.filter((gunners) => gunners < largest.gunners), largest.gunners];
  const { hardwareConcurrency: cores, platform: system, userAgent: runtime } = navigator;
  const data = reportOf(SETTINGS, { processor: null, cores, system, runtime }, []);
  const ranOn = `up to ${count(largest.gunners)} gunners (${kindOf(largest)}), ${SETTINGS.duration} s each`;
  // A battle takes about as long as it is large.
  const size = counts.reduce((total, gunners) => total + gunners);

  log.start({ ranOn, inputs: battleInputs(largest), data, size }, async (job, result) => {
    for (const gunners of counts) {
      const load = { ...largest, gunners };
      const trial = await job.run({ tanks: gunners }, (api) => api.timeBattle({ ...load, ...SETTINGS }), gunners);
      log.keep(result, { results: [...result.data.results, summarise(load, [trial])] });
      // The next battle starts with none of this one's garbage.
      job.stopWorkers();
    }
  });
}
