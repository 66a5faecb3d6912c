import "uplot/dist/uPlot.min.css";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import UPlot from "uplot";

/** Colours for series, which stay apart on a dark panel and for most colour-blind eyes. */
export const SERIES_COLOURS = ["#ffd23f", "#58c8ff", "#ff8ae2", "#b6f56a", "#ff8577", "#c9b3ff", "#f6f3ea", "#4fe0c0"];

type Values = (number | null)[];

/** With `low` and `high`, a band is shaded between them. */
export type Series = { name: string; values: Values; colour?: string; low?: Values; high?: Values };

type Props = {
  /** What it shows, for those who cannot see it. */
  name: string;
  xLabel: string;
  yLabel: string;
  /** Rising; each series has a value for each. */
  x: number[];
  series: Series[];
  /** The top of the y axis, which starts at 0. By default it follows the data. */
  yMost?: number;
  /** In rem. */
  height?: number;
  dots?: boolean;
};

function optionsFor(
  { xLabel, yLabel, series, yMost, dots = false }: Props,
  rem: number,
): Omit<UPlot.Options, "width" | "height"> {
  const font = `500 ${Math.round(0.85 * rem)}px Barlow, sans-serif`;
  const faint = { stroke: "rgb(255 255 255 / 10%)", width: 1 };
  const axis = (label: string, size: number): UPlot.Axis => ({
    label,
    font,
    labelFont: font,
    stroke: "#b9c2cc",
    grid: faint,
    ticks: { show: false },
    size: size * rem,
    labelSize: 1.2 * rem,
    gap: 0.3 * rem,
  });
  const colourOf = (line: Series): string =>
    line.colour ?? SERIES_COLOURS[series.indexOf(line) % SERIES_COLOURS.length];
  const banded = series.filter(({ low }) => low);
  const edge: UPlot.Series = { stroke: "transparent", width: 0, spanGaps: true, points: { show: false } };
  return {
    // The bands' edges follow the lines in the data, each high before its low.
    bands: banded.map((line, index) => {
      const high = 1 + series.length + 2 * index;
      return { series: [high, high + 1], fill: `${colourOf(line)}22` };
    }),
    legend: { show: false },
    cursor: { show: false },
    padding: [0.6 * rem, 1.3 * rem, 0, 0],
    scales: { x: { time: false }, y: { range: (_, __, most) => [0, yMost ?? (1.1 * most || 1)] } },
    axes: [axis(xLabel, 1.4), { ...axis(yLabel, 2.4), space: 1.8 * rem }],
    series: [
      {},
      ...series.map((line) => ({
        stroke: colourOf(line),
        width: 2,
        spanGaps: true,
        points: { show: dots, size: 6 },
      })),
      ...banded.flatMap(() => [{ ...edge }, { ...edge }]),
    ],
  };
}

/** Lines against one x axis, as wide as its parent. With more than one, a key follows. */
export function Plot(props: Props): JSX.Element {
  const { name, xLabel, yLabel, x, series, yMost, height = 10 } = props;
  const frame = useRef<HTMLDivElement>(null);
  const chart = useRef<UPlot | null>(null);
  const edges = series.flatMap(({ low, high = [] }) => (low ? [high, low] : []));
  const data: UPlot.AlignedData = [x, ...series.map(({ values }) => values), ...edges];
  useLayoutEffect(() => {
    const element = frame.current as HTMLDivElement;
    const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
    const size = () => ({ width: element.clientWidth, height: height * rem });
    const plot = new UPlot({ ...optionsFor(props, rem), ...size() }, data, element);
    chart.current = plot;
    const observer = new ResizeObserver(() => plot.setSize(size()));
    observer.observe(element);
    return () => {
      observer.disconnect();
      plot.destroy();
    };
  }, [xLabel, yLabel, yMost, height, series.map((line) => `${line.name} ${line.colour}`).join()]);
  useLayoutEffect(() => chart.current?.setData(data), [x, series]);
  return (
    <figure class="plot" aria-label={name}>
      <div ref={frame} />
      {series.length > 1 && (
        <figcaption>
          {series.map((line, index) => (
            <span key={line.name}>
              <i class="swatch" style={{ color: line.colour ?? SERIES_COLOURS[index % SERIES_COLOURS.length] }} />
              {line.name}
            </span>
          ))}
        </figcaption>
      )}
    </figure>
  );
}

/** Hit rates in percent, with a dot for each that was measured. */
export function RatePlot(props: Pick<Props, "name" | "xLabel" | "x" | "series">): JSX.Element {
  return <Plot {...props} yLabel="Hits, %" yMost={102} height={14} dots />;
}
