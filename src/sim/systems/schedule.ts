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
import { readHulls, readShells } from "./read-bodies.ts";
import { referee } from "./referee.ts";
import { admitUnits } from "./roster.ts";
import { searchRoutes } from "./search-routes.ts";
import { steer } from "./steer.ts";
import { stepPhysics } from "./step-physics.ts";
import { workGuns } from "./work-guns.ts";

/** The tick: its systems in their order, under the phases that the benchmark times. */
export const SCHEDULE = {
  drive: [applyCommands, steer, searchRoutes, playRecordings, driveHulls, guideShells],
  havok: [stepPhysics],
  read: [readHulls, readShells],
  judge: [judgeCrashes, judgeFuses, judgeShells, moveDebris],
  gunnery: [workGuns, launchShells, referee, admitUnits, locateEnemies, endRun],
} satisfies Record<string, ((context: SimContext) => void)[]>;

export type Phase = keyof typeof SCHEDULE;
export const PHASES = Object.keys(SCHEDULE) as Phase[];
