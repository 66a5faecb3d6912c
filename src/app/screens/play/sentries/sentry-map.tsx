import type { JSX, TargetedPointerEvent } from "preact";
import type { Convoy } from "../../../../game/sentries/convoys.ts";
import type { Placement } from "../../../../game/sentries/placement.ts";
import { Land } from "../../../map/land.tsx";
import type { Playback } from "../../../workers/playback.ts";

const COLOURS = ["#ff8577", "#ffb84d", "#e79bff", "#f4ef7a", "#7fe8c6"];

/** Each convoy has a letter as well as a colour. */
export function convoySign(index: number): { letter: string; colour: string } {
  return { letter: String.fromCharCode(65 + (index % 26)), colour: COLOURS[index % COLOURS.length] };
}

type Spot = [number, number];

type Props = {
  playback: Playback;
  convoys: Convoy[];
  placements: Placement[];
  selected: number;
  /** Where the selected sentry is being carried, and whether it could stand there. */
  carried: { spot: Spot; isAllowed: boolean } | undefined;
  /** `sentry` is the one that was taken hold of, if any. */
  onPick(spot: Spot, sentry: number | undefined): void;
  onDrag(spot: Spot): void;
  onDrop(): void;
};

/** The whole field, north up, with the coming enemies' routes and each sentry's reach. */
export function SentryMap(props: Props): JSX.Element {
  const { playback, convoys, placements, selected, carried, onPick, onDrag, onDrop } = props;
  const { scene, snapshot } = playback;
  const { size } = scene.terrain;
  // Signs are drawn for a map of 320 m, and keep their size on the screen.
  const unit = size / 320;
  const sign = ([x, z]: Spot): string => `translate(${x} ${z}) scale(${unit} ${-unit})`;
  const spotOf = ({ clientX, clientY, currentTarget }: TargetedPointerEvent<SVGSVGElement>): Spot => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(currentTarget.getScreenCTM()?.inverse());
    return [Math.round(x), Math.round(-y)];
  };
  const player = snapshot.tankPosition(scene.player);
  return (
    <svg
      class="map sentry-map"
      viewBox={`${-size / 2} ${-size / 2} ${size} ${size}`}
      role="img"
      aria-label="Map of the enemies' routes and your sentries"
      onPointerDown={(event) => {
        if (event.button !== 0) return;
        event.currentTarget.setPointerCapture(event.pointerId);
        const [x, z] = spotOf(event);
        const held = placements.findIndex(({ position }) => Math.hypot(position[0] - x, position[1] - z) < 10 * unit);
        onPick(held < 0 ? [x, z] : placements[held].position, held < 0 ? undefined : held);
      }}
      onPointerMove={(event) => event.currentTarget.hasPointerCapture(event.pointerId) && onDrag(spotOf(event))}
      onLostPointerCapture={onDrop}
    >
      <g transform="scale(1 -1)">
        <Land scene={scene} sections={snapshot.frame.sections} />
        {convoys.map(({ routes }, index) => (
          <g key={index} stroke={convoySign(index).colour} stroke-width={1.2 * unit}>
            {routes.map((route, lane) => (
              <polyline key={lane} points={route.join(" ")} />
            ))}
          </g>
        ))}
        {convoys.map(({ routes }, index) => (
          <g key={index} transform={sign(routes[0][0])}>
            <path d="M0 10 10 0 0-10-10 0z" fill={convoySign(index).colour} />
            <text>{convoySign(index).letter}</text>
          </g>
        ))}
        <g transform={sign([player.x, player.z])}>
          <rect class="player" x="-13" y="-7" width="26" height="14" rx="4" />
          <text>You</text>
        </g>
        {placements.map(({ tank, position }, index) => {
          const isSelected = index === selected;
          const [x, z] = (isSelected && carried?.spot) || position;
          const state = !isSelected ? "" : carried?.isAllowed === false ? "refused" : "selected";
          return (
            <g key={tank} class={`sentry ${state}`} data-sentry={`${position}`}>
              <circle class="zone" cx={x} cy={z} r={scene.tanks[tank].maxRange ?? 0} />
              <g transform={sign([x, z])}>
                <circle class="ally" r="8" />
                <text>{index + 1}</text>
              </g>
            </g>
          );
        })}
      </g>
    </svg>
  );
}
