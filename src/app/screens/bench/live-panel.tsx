import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { count, milliseconds, percentOrDash } from "../../../bench/scale/format.ts";
import type { BattleSettings } from "../../../bench/scale/scene.ts";
import { SHELL_STRIDE } from "../../../protocol/frame.ts";
import { TICK } from "../../../protocol/rules.ts";
import { FEWEST_FOR_A_THREAD } from "../../../sim/threads.ts";
import { Figures } from "../../../ui/figures.tsx";
import { Plot, type Series } from "../../../ui/plot.tsx";
import type { GaugeValues } from "./gauges.ts";
import type { BenchState } from "./state.ts";

const inMs = (value: number | null): string | null => (value === null ? null : `${milliseconds(value)} ms`);

/** The line that a time must stay under, for each of `points`. */
export function sixtyHertz(points: unknown[]): Series {
  return { name: "60 Hz", values: points.map(() => 1000 * TICK), colour: "#8794a3" };
}

type Lines = Record<string, Exclude<keyof GaugeValues, "at">>;

function TimePlot({ name, readings, lines }: { name: string; readings: GaugeValues[]; lines: Lines }): JSX.Element {
  // It is drawn again only for a new reading.
  return useMemo(() => {
    const series = Object.entries(lines).map(([line, figure]) => ({
      name: line,
      values: readings.map((reading) => reading[figure]),
    }));
    return (
      <Plot
        name={name}
        xLabel="seconds"
        yLabel="ms"
        x={readings.map(({ at }) => at)}
        series={[...series, sixtyHertz(readings)]}
        height={9}
      />
    );
  }, [readings]);
}

function whyOneThread({ gunners }: BattleSettings): string {
  if (!crossOriginIsolated) return "This site's host does not let threads share memory.";
  if (navigator.hardwareConcurrency < 2) return "This computer has one core.";
  if (gunners < FEWEST_FOR_A_THREAD) return `A second pays from ${count(FEWEST_FOR_A_THREAD)} gunners.`;
  return "Surfers must see each shot before Havok steps.";
}

export function LivePanel({ state }: { state: BenchState }): JSX.Element | null {
  const { gauges, playback, drawCalls, threads, load, isStarting } = state;
  if (!playback) return null;
  const havok = threads > 1 ? "Wait for Havok" : "Havok's step";
  const { shells, tally } = playback.snapshot.frame;
  const landed = tally.hits + tally.misses;
  return (
    <section class="panel" aria-label="Live figures">
      <h3>The sim, on {threads > 1 ? "two threads" : "one thread"}</h3>
      {threads === 1 && !isStarting && <p class="quiet">{whyOneThread(load)}</p>}
      <Figures
        of={{
          "Tick, median": inMs(gauges.latest("tick")),
          "Tick, average": inMs(gauges.latest("meanTick")),
          [havok]: inMs(gauges.latest("havok")),
          "Tick, 99th percentile": inMs(gauges.p99),
          "Shells in the air": count(shells.length / SHELL_STRIDE),
          "Shots fired": count(tally.shots),
          Hits: percentOrDash(landed > 0 ? tally.hits / landed : null),
        }}
      />
      <TimePlot key={havok} name="Tick time" readings={gauges.readings} lines={{ tick: "tick", [havok]: "havok" }} />
      <h3>The page</h3>
      <Figures
        of={{
          Frame: inMs(gauges.latest("frame")),
          "Script in a frame": inMs(gauges.latest("script")),
          "Draw calls": drawCalls,
        }}
      />
      <TimePlot name="Frame time" readings={gauges.readings} lines={{ frame: "frame", script: "script" }} />
    </section>
  );
}
