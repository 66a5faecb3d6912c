import type { JSX } from "preact";
import type { Finding } from "../../game/debrief/study.ts";
import { TANK } from "../../protocol/rules.ts";

/** Metres of space round the drawing. */
const MARGIN = 5;

/** Examples of a habit, laid over each other so that all start from one tank, which faces up. */
export function HabitSketch({ finding: { examples }, name }: { finding: Finding; name: string }): JSX.Element {
  const points = examples.flat();
  const [left, right, back, front] = [
    Math.min(...points.map((point) => point.right)),
    Math.max(...points.map((point) => point.right)),
    Math.min(...points.map((point) => point.ahead)),
    Math.max(...points.map((point) => point.ahead)),
  ];
  const side = Math.max(right - left, front - back, 12) + 2 * MARGIN;
  const viewBox = [(left + right - side) / 2, -(back + front + side) / 2, side, side].join(" ");
  return (
    <svg class="sketch" viewBox={viewBox} role="img" aria-label={`Your paths: ${name}`}>
      <rect x={-TANK.width / 2} y={-TANK.length / 2} width={TANK.width} height={TANK.length} rx="0.6" />
      {examples.map((path, index) => (
        <g key={index}>
          <polyline points={path.map((point) => `${point.right},${-point.ahead}`).join(" ")} />
          <circle cx={path[path.length - 1].right} cy={-path[path.length - 1].ahead} r={side / 45} />
        </g>
      ))}
    </svg>
  );
}
