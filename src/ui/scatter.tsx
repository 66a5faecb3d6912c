import "./scatter.css";
import type { JSX } from "preact";
import type { Vec3 } from "../math/vec3.ts";
import { HULL_HALF } from "../protocol/rules.ts";

/** Metres from a hull's centre, in its own frame. */
export type ScatterPoint = { ahead: number; right: number; hit: boolean };

const RADII = [2, 5, 10, 20, 40, 80];
const MOST_DOTS = 400;

const halvesOf = (size?: Vec3): number[] => (size ? [size.x / 2, size.z / 2] : [HULL_HALF.x, HULL_HALF.z]);

/** Metres from the centre to the ring that takes in the hull, and nine points of ten. */
export function radiusFor(points: ScatterPoint[], size?: Vec3): number {
  const distances = points.map(({ ahead, right }) => Math.hypot(ahead, right)).sort((a, b) => a - b);
  const reach = Math.max(distances[Math.floor(0.9 * distances.length)] ?? 0, 3 * Math.max(...halvesOf(size)));
  return RADII.find((radius) => radius >= reach) ?? RADII[RADII.length - 1];
}

/** Shells round a hull that is seen from above and drives up the page. Those beyond the ring are drawn on it, hollow. */
export function Scatter({
  name,
  points,
  size,
  radius = radiusFor(points, size),
  upward = "ahead",
}: {
  name: string;
  points: ScatterPoint[];
  /** The hull's, if it is not the standard one. */
  size?: Vec3;
  radius?: number;
  /** With "long" the shells come from below, and the hull may face any way. */
  upward?: "ahead" | "long";
}): JSX.Element {
  const scale = 100 / radius;
  const [side, front] = halvesOf(size).map((metres) => metres * scale);
  return (
    <figure class="scatter">
      <svg viewBox="-106 -106 212 212" role="img" aria-label={name}>
        <circle class="ring" r="100" />
        <circle class="ring" r="50" />
        {upward === "long" ? (
          <circle class="hull" r={(side + front) / 2} />
        ) : (
          <path class="hull" d={`M${-side} ${front}V${-0.7 * front}L0 ${-front}L${side} ${-0.7 * front}V${front}z`} />
        )}
        <text y="-84">{upward}</text>
        <text x="84" y="100">
          {radius} m
        </text>
        {points.slice(-MOST_DOTS).map(({ ahead, right, hit }, index) => {
          const pull = Math.min(scale, 100 / Math.hypot(ahead, right));
          return (
            <circle
              key={index}
              class={hit ? "hit" : pull < scale ? "miss far" : "miss"}
              cx={right * pull}
              cy={-ahead * pull}
              r="3.2"
            />
          );
        })}
      </svg>
      <figcaption>{name}</figcaption>
    </figure>
  );
}
