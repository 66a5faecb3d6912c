import "./gallery.css";
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { toRadians } from "../../../math/scalar.ts";
import { FORMAT_VERSION, type Scenario, scenarioSchema } from "../../../scenario/schema.ts";
import { spotOf } from "../../../sim/place.ts";
import { Dialog } from "../../../ui/dialog.tsx";
import { IconButton } from "../../../ui/icon-button.tsx";
import { teamColours } from "../../../view/colour.ts";
import { PRESETS } from "../../presets.ts";
import { storedScene } from "../../storage/work-format.ts";
import { waypointsOf } from "./editing/edits.ts";
import { BLANK_MISSION } from "./mission/edits.ts";
import type { SandboxState } from "./state.ts";

const MOST_SKETCHED = 40;
const MOST_POINTS = 100;
/** Earlier scenes that are shown at a time. */
const PAGE = 24;

const BLANK = scenarioSchema.parse({
  version: FORMAT_VERSION,
  name: "My scene",
  description: "Add a target and its waypoints from the bar at the top, and drag anything to move it.",
  tanks: [{ team: "blue", position: [0, 0], heading: 90, gunner: {} }],
});

/** Roughly where a tank goes, as [x, z]. */
function trackOf(scenario: Scenario, tank: number): number[][] {
  const { position, heading, driver } = scenario.tanks[tank];
  const { x, z } = spotOf(position);
  if (driver?.kind === "recording") {
    const step = Math.ceil(driver.samples.length / MOST_POINTS);
    return driver.samples.flatMap((sample, index) => (index % step === 0 ? [[sample[1], sample[3]]] : []));
  }
  const waypoints = waypointsOf(scenario, tank).map((place) => [spotOf(place).x, spotOf(place).z]);
  const radius = driver && "radius" in driver ? driver.radius : undefined;
  if (!radius) return [[x, z], ...waypoints, ...(driver?.kind === "patrol" ? [waypoints[0]] : [])];
  const start = toRadians(heading);
  return Array.from({ length: 25 }, (_, step) => start + (step * Math.PI) / 12).map((angle) => [
    x + radius * (Math.cos(start) - Math.cos(angle)),
    z + radius * (Math.sin(angle) - Math.sin(start)),
  ]);
}

/** The scene from above, with +z up. */
function Sketch({ scenario }: { scenario: Scenario }): JSX.Element {
  const tanks = scenario.tanks.slice(0, MOST_SKETCHED);
  const teams = [...new Set(tanks.map(({ team }) => team))];
  const colourOf = (tank: number): string => teamColours(teams)[teams.indexOf(tanks[tank].team)];
  const tracks = tanks.map((_, tank) => trackOf(scenario, tank).slice(0, MOST_POINTS));
  const [xs, zs] = [0, 1].map((axis) => [0, ...tracks.flat().map((point) => point[axis])]);
  const [x, z] = [xs, zs].map((all) => (Math.min(...all) + Math.max(...all)) / 2);
  const half = 0.62 * Math.max(60, ...[xs, zs].map((all) => Math.max(...all) - Math.min(...all)));
  return (
    <svg
      class={scenario.world.landscape}
      viewBox={`${x - half} ${-z - half} ${2 * half} ${2 * half}`}
      aria-hidden="true"
    >
      <g transform="scale(1 -1)">
        {scenario.world.obstacles.slice(0, MOST_SKETCHED).map(({ center, size }, index) => (
          <rect key={index} x={center[0] - size[0] / 2} y={center[2] - size[2] / 2} width={size[0]} height={size[2]} />
        ))}
        {tracks.map((track, tank) => (
          <polyline key={tank} points={track.join(" ")} stroke={colourOf(tank)} />
        ))}
        {tracks.map(([start], tank) => (
          <circle key={tank} cx={start[0]} cy={start[1]} r={half / 10} fill={colourOf(tank)} />
        ))}
      </g>
    </svg>
  );
}

type Props = { state: SandboxState; onClose(): void };

function Card({ state, onClose, scenario, preset }: Props & { scenario: Scenario; preset?: string }): JSX.Element {
  return (
    <button
      type="button"
      class="card"
      aria-label={scenario.name}
      aria-current={preset !== undefined && preset === state.work.preset}
      onClick={() => {
        state.open(scenario, preset);
        onClose();
      }}
    >
      <Sketch scenario={scenario} />
      <b>
        {scenario.name} {preset && <code title={`deflection run ${preset}`}>{preset}</code>}
      </b>
      <small>{scenario.description}</small>
    </button>
  );
}

/** One that is removed can be put back for as long as the gallery is open. */
function EarlierCard({ text, ...props }: Props & { text: string }): JSX.Element | null {
  const { work } = props.state;
  const scenario = useMemo(() => storedScene(text), [text]);
  if (!scenario) return null;
  if (!work.earlier.includes(text))
    return (
      <div class="row removed">
        <span class="quiet">Removed {scenario.name}</span>
        <button type="button" onClick={() => work.setKept(text, true)}>
          Put it back
        </button>
      </div>
    );
  return (
    <div class="earlier">
      <Card {...props} scenario={scenario} />
      <IconButton icon="remove" name={`Remove ${scenario.name}`} onClick={() => work.setKept(text, false)} />
    </div>
  );
}

export function Gallery(props: Props): JSX.Element {
  const [earlier] = useState(props.state.work.earlier);
  const [shown, setShown] = useState(PAGE);
  return (
    <Dialog name="Gallery" kind="gallery" onClose={props.onClose}>
      <div class="cards">
        {[...PRESETS].map(([name, scenario]) => (
          <Card key={name} {...props} scenario={scenario} preset={name} />
        ))}
        <Card {...props} scenario={BLANK} />
        <Card {...props} scenario={BLANK_MISSION} />
      </div>
      {earlier.length > 0 && <h3>Your earlier scenes</h3>}
      <div class="cards">
        {earlier.slice(0, shown).map((text) => (
          <EarlierCard key={text} {...props} text={text} />
        ))}
        {earlier.length > shown && (
          <button type="button" onClick={() => setShown(shown + PAGE)}>
            Show more
          </button>
        )}
      </div>
    </Dialog>
  );
}
