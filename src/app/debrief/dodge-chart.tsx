import type { JSX } from "preact";
import type { Dodges } from "../../game/debrief/dodges.ts";

/** In the drawing's units: its width, the height of the tallest bar, and the room above the bars and below them. */
const WIDTH = 220;
const TALLEST = 38;
const ABOVE = 14;
const BELOW = 32;

/** A histogram of guess factors, over a tank that drives to the right from where it was as each gun fired. */
export function DodgeChart({ dodges: { bins, usual } }: { dodges: Dodges }): JSX.Element {
  const step = WIDTH / bins.length;
  const unit = TALLEST / Math.max(...bins.map(({ shots }) => shots));
  const bar = (bin: number, count: number) => ({
    x: step * bin + 2,
    y: -unit * count,
    width: step - 4,
    height: unit * count,
  });
  return (
    <svg
      class="dodges"
      viewBox={`-4 ${-TALLEST - ABOVE} ${WIDTH + 8} ${TALLEST + ABOVE + BELOW}`}
      role="img"
      aria-label={`Shells by where they found you, from furthest back to furthest on: ${bins.map(({ shots }) => shots).join(", ")}`}
    >
      {usual && (
        <rect
          class="usual"
          x={step * usual.first}
          y={-TALLEST - ABOVE}
          width={step * (usual.last - usual.first + 1)}
          height={TALLEST + ABOVE}
        />
      )}
      {bins.map(
        ({ shots, hits }, bin) =>
          shots > 0 && (
            <g key={bin}>
              <rect class="missed" {...bar(bin, shots)} />
              <rect class="hit" {...bar(bin, hits)} />
              <text x={step * (bin + 0.5)} y={-unit * shots - 3} text-anchor="middle">
                {shots}
              </text>
            </g>
          ),
      )}
      <path class="axis" d={`M0 0H${WIDTH}`} />
      <path class="hull" d={`M${WIDTH / 2 - 8} 5h12l4 4.500l-4 4.500h-12z`} />
      <text x={WIDTH / 2} y="26" text-anchor="middle">
        Where each shell found you, across its line of fire
      </text>
      <text y="13">turned back</text>
      <text x={WIDTH} y="13" text-anchor="end">
        kept going
      </text>
    </svg>
  );
}
