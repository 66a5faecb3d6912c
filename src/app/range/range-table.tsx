import "./range.css";
import type { JSX } from "preact";
import { MODULE_KINDS, type Modules } from "../../runner/custom/fault.ts";
import { rangeRows, wholePercent } from "../../runner/range/format.ts";
import { MOVER_NAMES } from "../../runner/range/movers.ts";
import type { RangeResult } from "../../runner/range/range.ts";
import { PREDICTOR_NAMES } from "../../tracking/predictors/registry.ts";
import { SaveCsv, StartButton } from "../jobs/job-progress.tsx";
import type { RangeData } from "../jobs/result-formats.ts";
import { ResultHeader } from "../jobs/result-header.tsx";
import type { ResultLog } from "../jobs/result-log.ts";
import { codeInputs, RangeJob } from "./range-job.ts";

function Cell({ result, seeds }: { result: RangeResult | undefined; seeds: number }): JSX.Element {
  if (!result) return <td>·</td>;
  const { rate, rateLow, rateHigh, hits, shots } = result;
  return (
    <td style={{ "--rate": rate }} title={`${hits} of ${shots}`}>
      <b>{wholePercent(rate)}</b>{" "}
      {seeds > 1 && (
        <small>
          ({wholePercent(rateLow)}–{wholePercent(rateHigh)})
        </small>
      )}
    </td>
  );
}

type Props = { log: ResultLog<RangeData>; job: RangeJob | undefined; own: Modules; onStart(job: RangeJob): void };

export function RangeTable({ log, job, own, onStart }: Props): JSX.Element {
  const { shown } = log;
  const { movers = MOVER_NAMES, predictors = PREDICTOR_NAMES, results = [], seeds = 0 } = shown?.data ?? {};
  const inputs = codeInputs(own);
  // A run with the user's code can be carried on only with that same code.
  const isResumable =
    shown &&
    !shown.isWhole &&
    shown.faults.length === 0 &&
    Object.entries(shown.inputs).every(([name, print]) => inputs[name] === print);
  const used = Object.fromEntries(
    MODULE_KINDS.flatMap((kind) => (shown?.inputs[`your ${kind}`] ? [[kind, own[kind]]] : [])),
  );
  return (
    <>
      <table class="range">
        <thead>
          <tr>
            <td />
            {predictors.map((predictor) => (
              <th key={predictor}>{predictor}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {movers.map((mover) => (
            <tr key={mover}>
              <th>{mover}</th>
              {predictors.map((predictor) => (
                <Cell
                  key={predictor}
                  seeds={seeds}
                  result={results.find((each) => each.mover === mover && each.predictor === predictor)}
                />
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <ResultHeader log={log} job={job} inputs={inputs}>
        {isResumable && (
          <StartButton job={job} onStart={() => onStart(new RangeJob(log, shown.data, used))}>
            Carry on
          </StartButton>
        )}
        <SaveCsv file="range.csv" rows={() => rangeRows(results)} />
      </ResultHeader>
    </>
  );
}
