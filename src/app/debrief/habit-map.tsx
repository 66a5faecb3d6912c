import type { JSX } from "preact";
import type { Habit } from "../../game/debrief/predictability.ts";
import type { Trace } from "../../game/debrief/trace.ts";
import type { ReplayFrames } from "../../replay/replay-frames.ts";
import type { Pose } from "../../sim/drivers/driver.ts";
import { Land } from "../map/land.tsx";

/** The map's width over its height, and the metres of its least height and of the space round the track. */
const ASPECT = 2.5;
const LEAST_HEIGHT = 60;
const MARGIN = 14;

const line = (poses: Pose[]): string => poses.map(({ x, z }) => `${x.toFixed(1)},${z.toFixed(1)}`).join(" ");

function extentOf(poses: Pose[], axis: "x" | "z"): { middle: number; size: number } {
  const least = poses.reduce((found, pose) => Math.min(found, pose[axis]), Infinity);
  const most = poses.reduce((found, pose) => Math.max(found, pose[axis]), -Infinity);
  return { middle: (least + most) / 2, size: most - least + 2 * MARGIN };
}

type Props = { frames: ReplayFrames; drives: Trace[]; habit: Habit | undefined };

/** A player's whole track, with the stretches of a habit picked out and a dot where each ended. North is up. */
export function HabitMap({ frames, drives, habit }: Props): JSX.Element {
  const track = drives.flatMap(({ poses }) => poses);
  const { scene, ticks } = frames;
  const [x, z] = [extentOf(track, "x"), extentOf(track, "z")];
  const height = Math.max(z.size, x.size / ASPECT, LEAST_HEIGHT);
  const viewBox = [x.middle - (ASPECT * height) / 2, -z.middle - height / 2, ASPECT * height, height].join(" ");
  const sections = Float32Array.from(scene.sections, (_, section) => frames.sectionHealth(section, ticks));
  const [start] = track;
  return (
    <svg class="map habit-map" viewBox={viewBox} role="img" aria-label="The track, with the habit marked">
      <g transform="scale(1 -1)">
        <Land scene={scene} sections={sections} />
        {drives.map(({ start, poses }) => (
          <polyline key={start} class="track" points={line(poses.filter((_, index) => index % 3 === 0))} />
        ))}
        <circle class="start" cx={start.x} cy={start.z} r={height / 45} />
        {habit?.stretches.map((poses, index) => (
          <g key={index} class="habit">
            <polyline points={line(poses)} />
            <circle cx={poses[poses.length - 1].x} cy={poses[poses.length - 1].z} r={height / 34} />
          </g>
        ))}
      </g>
    </svg>
  );
}
