import "./range.css";
import type { JSX } from "preact";
import { MODULE_KINDS, type Modules } from "../../runner/custom/fault.ts";
import { rangeRows, wholePercent } from "../../runner/range/format.ts";
import { MOVER_NAMES } from "../../runner/range/movers.ts";
import type { RangeResult } from "../../runner/range/range.ts";
import { PREDICTOR_NAMES } from "../../tracking/predictors/registry.ts";
import { Table } from "../../ui/table.tsx";
import { SaveCsv, StartButton } from "../jobs/job-progress.tsx";
import type { RangeData } from "../jobs/result-formats.ts";
import { ResultHeader } from "../jobs/result-header.tsx";
import type { ResultLog } from "../jobs/result-log.ts";
import { codeInputs, RANGE_LENGTHS, type RangeStart } from "./range-job.ts";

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

type Props = { log: ResultLog<RangeData>; own: Modules; onStart(start: RangeStart, own: Modules): void };

export function RangeButtons({ log, own, onStart }: Props): JSX.Element {
  return (
    <>
      <StartButton job={log.job} isPrimary onStart={() => onStart(RANGE_LENGTHS.quick, own)}>
        Quick run
      </StartButton>
      <StartButton job={log.job} onStart={() => onStart(RANGE_LENGTHS.full, own)}>
        Full run
      </StartButton>
    </>
  );
}

export function RangeTable({ log, own, onStart }: Props): JSX.Element {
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
  const cellsOf = (mover: string): JSX.Element[] =>
    predictors.map((predictor) => {
      const result = results.find((each) => each.mover === mover && each.predictor === predictor);
      return <Cell key={predictor} seeds={seeds} result={result} />;
    });
  return (
    <>
      <Table kind="range" columns={predictors} rows={movers.map((mover) => [mover, cellsOf(mover)])} />
      <ResultHeader log={log} inputs={inputs}>
        {isResumable && (
          <StartButton job={log.job} onStart={() => onStart(shown.data, used)}>
            Carry on
          </StartButton>
        )}
        <SaveCsv file="range.csv" rows={rangeRows(results)} />
      </ResultHeader>
    </>
  );
}
