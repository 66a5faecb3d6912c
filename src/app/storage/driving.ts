import { chooseStretches, type Finding, findHabit, pastOf, type Stretch, stretchOf } from "../../game/debrief/study.ts";
import type { ReplayFrames } from "../../replay/replay-frames.ts";
import type { Scenario } from "../../scenario/schema.ts";
import { DRIVING, type Driving } from "./driving-format.ts";
import { Store } from "./store.ts";

/** One more than a study takes, since a mission's own driving is left out of its study. */
const MOST_MISSIONS = 7;

/** `missions` is how many were studied: 0 if it had only the last attempt at this one, or no `past` at all. */
export type Study = { missions: number; past: Stretch; finding: Finding | undefined };

let store: Store<Driving> | undefined;

export function drivingStore(): Store<Driving> {
  store ??= new Store(DRIVING);
  return store;
}

/** With whatever another tab has added. */
function latestDriving(): Driving {
  drivingStore().refresh();
  return drivingStore().save;
}

export function keepDriving(id: string, frames: ReplayFrames, into: Store<Driving> = drivingStore()): void {
  const stretch = stretchOf(frames);
  if (!stretch) return;
  into.update((save) => {
    save.missions = [...save.missions.filter((other) => other.id !== id), { id, stretch }].slice(-MOST_MISSIONS);
  });
}

/** What the enemy of mission `id` knows: the driving in other missions or, failing that, in the last attempt at this one. */
export function studyFor(id: string, { missions }: Driving = latestDriving()): Study {
  const others = missions.filter((other) => other.id !== id);
  const stretches = chooseStretches((others.length > 0 ? others : missions).map(({ stretch }) => stretch));
  return { missions: others.length > 0 ? stretches.length : 0, past: pastOf(stretches), finding: findHabit(stretches) };
}

export function withPast(scenario: Scenario, { past }: Study): Scenario {
  if (past.length === 0) return scenario;
  const tanks = scenario.tanks.map((tank) => (tank.player ? { ...tank, player: { ...tank.player, past } } : tank));
  return { ...scenario, tanks };
}
