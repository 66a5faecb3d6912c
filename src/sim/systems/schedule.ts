import { moveDebris } from "../cover/debris.ts";
import { applyCommands } from "./apply-commands.ts";
import type { SimContext } from "./context.ts";
import { driveHulls } from "./drive-hulls.ts";
import { endRun } from "./end-run.ts";
import { guideShells } from "./guide-shells.ts";
import { judgeCrashes } from "./judge-crashes.ts";
import { judgeFuses } from "./judge-fuses.ts";
import { judgeShells } from "./judge-shells.ts";
import { launchShells } from "./launch-shells.ts";
import { locateEnemies } from "./locate-enemies.ts";
import { playRecordings } from "./play-recordings.ts";
import { readHulls, readPushedHulls, readShells } from "./read-bodies.ts";
import { referee } from "./referee.ts";
import { admitUnits } from "./roster.ts";
import { searchRoutes } from "./search-routes.ts";
import { steer } from "./steer.ts";
import { awaitHulls, awaitShells, stepHulls, stepShells } from "./step-physics.ts";
import { workGuns } from "./work-guns.ts";

/** The parts of a tick that the benchmark times. */
export const PHASES = ["drive", "havok", "read", "judge", "gunnery"] as const;
export type Phase = (typeof PHASES)[number];

type System = (context: SimContext) => void;
/** `start` runs once, before the first tick. */
export type Schedule = { start: System[]; tick: [Phase, System[]][] };

const DRIVE = [applyCommands, steer, searchRoutes, playRecordings, driveHulls];
const JUDGE = [judgeCrashes, judgeFuses, judgeShells, moveDebris];

/** The tick: its systems in their order. */
export const SCHEDULE: Schedule = {
  start: [admitUnits, locateEnemies],
  tick: [
    ["drive", [...DRIVE, guideShells]],
    ["havok", [stepHulls, stepShells]],
    ["read", [readHulls, readPushedHulls, readShells]],
    ["judge", JUDGE],
    ["gunnery", [workGuns, launchShells, referee, admitUnits, locateEnemies, endRun]],
  ],
};

/** Runs some of the next tick's systems in this one. */
function ahead(systems: System[]): System {
  return (context) => {
    context.state.tick++;
    for (const system of systems) system(context);
    context.state.tick--;
  };
}

const sendHulls = ahead([...DRIVE, stepHulls]);
const sendShells = ahead([guideShells, stepShells]);

/**
 * The same work when Havok has a thread, for a scene that `canOverlap`. The hulls take their next step while the gunners
 * aim, and the shells take theirs while the frame is made. Such a scene has no referee, and nobody enters it late.
 */
export const OVERLAPPED: Schedule = {
  start: [...SCHEDULE.start, sendHulls, sendShells],
  tick: [
    ["havok", [awaitHulls]],
    ["read", [readHulls]],
    ["havok", [awaitShells]],
    ["read", [readPushedHulls, readShells]],
    ["judge", JUDGE],
    ["drive", [locateEnemies, sendHulls]],
    ["gunnery", [workGuns, launchShells, endRun]],
    ["drive", [sendShells]],
  ],
};
