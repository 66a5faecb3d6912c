import type { JSX } from "preact";
import { Meter } from "../../ui/meter.tsx";

type Props = { counts: Record<string, number>; of: number; chosen?: string[] };

/** Each predictor's share of some shots. The `chosen` stand out: by default, those with most. */
export function PredictorBars({ counts, of, chosen }: Props): JSX.Element {
  const most = Math.max(1, ...Object.values(counts));
  return (
    <>
      {Object.entries(counts).map(([name, count]) => {
        const isChosen = chosen?.includes(name) ?? count === most;
        return (
          <div key={name} class={isChosen ? "score chosen" : "score"}>
            <span>{name.toUpperCase()}</span>
            <Meter fraction={count / of} colour={isChosen ? undefined : "var(--quiet)"} />
            <span>{Math.round((100 * count) / of)}%</span>
          </div>
        );
      })}
    </>
  );
}
