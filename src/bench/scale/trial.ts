import { TICKS_PER_SECOND } from "../../protocol/rules.ts";
import { instantiateHavok } from "../../sim/physics/havok.ts";
import { havokBytes } from "../../sim/physics/physics.ts";
import type { StartThread } from "../../sim/physics/thread/channel.ts";
import { Sim } from "../../sim/sim.ts";
import { hashOf } from "../../sim/state/hash.ts";
import { threadFor } from "../../sim/threads.ts";
import { BareWorld } from "./bare.ts";
import { Marker, type Marks, noMarks } from "./marks.ts";
import { type BattleSettings, battleOf } from "./scene.ts";
import { type Lap, timeTick } from "./stopwatch.ts";

/** `duration` is the seconds of battle that are measured. `warmUp` is the least that go before them. */
export type ScaleTrial = BattleSettings & { duration: number; warmUp: number };

/** Bytes: what the JavaScript heap and typed arrays hold, and the most that the whole process has. */
export type HostMemory = { heap: number; resident: number };

export type ScaleTrialResult = {
  laps: Lap[];
  bareSteps: number[];
  marks: Marks;
  shellsInFlight: number;
  warmUpTicks: number;
  hash: string;
  threads: number;
  memory: { havok: number } & Partial<HostMemory>;
};

export type TrialListener = {
  /** 0 to 1. */
  progress?(fraction: number): void;
  /** A page has no way to tell. */
  memory?(): HostMemory;
};

/** Seconds. Every gunner has fired by the first, and no flight that the benchmark offers lasts until the second. */
export const LEAST_WARM_UP = 4;
const LONGEST_SETTLING = 30;
/** The battle and the bare world take turns of this many ticks, so that both see the machine in the same state. */
export const TURN_TICKS = 30;

/** Ticks, a second at a time, until the number of shells that `tick` gives has stopped growing. Gives the ticks. */
export function warmUp(seconds: number, tick: () => number): number {
  for (let second = 1, before = 0; ; second++) {
    let shells = 0;
    for (let step = 0; step < TICKS_PER_SECOND; step++) shells = tick();
    if (second >= seconds && (shells <= 1.02 * before || second >= LONGEST_SETTLING)) return second * TICKS_PER_SECOND;
    before = shells;
  }
}

export function startBattle(load: BattleSettings, havok: WebAssembly.Module, startThread?: StartThread): Promise<Sim> {
  const battle = battleOf(load);
  return Sim.create(battle, havok, undefined, undefined, threadFor(battle, startThread));
}

/** One battle from a fresh start, measured beside its bare world. */
export async function runScaleTrial(
  trial: ScaleTrial,
  havok: WebAssembly.Module,
  onlooker: TrialListener = {},
  startThread?: StartThread,
): Promise<ScaleTrialResult> {
  const sim = await startBattle(trial, havok, startThread);
  const ticks = Math.round(trial.duration * TICKS_PER_SECOND);
  const marker = new Marker();
  const work = trial.warmUp * TICKS_PER_SECOND + 2 * ticks;
  let done = 0;
  const tick = (): Lap => {
    const { lap } = timeTick(sim);
    marker.observe(sim);
    onlooker.progress?.(Math.min(1, ++done / work));
    return lap;
  };
  const warmUpTicks = warmUp(trial.warmUp, () => tick() && sim.state.shells.flying.length);
  marker.marks = noMarks();
  const memory = { havok: havokBytes(sim.physics), ...onlooker.memory?.() };

  const bare = new BareWorld(await instantiateHavok(havok), sim.state);
  const laps: Lap[] = [];
  const bareSteps: number[] = [];
  let shells = 0;
  while (laps.length < ticks) {
    const turn = Math.min(TURN_TICKS, ticks - laps.length);
    bare.catchUp();
    for (let step = 0; step < turn; step++, done++) bareSteps.push(bare.step());
    for (let step = 0; step < turn; step++) {
      laps.push(tick());
      shells += sim.state.shells.flying.length;
    }
  }
  sim.close();
  return {
    laps,
    bareSteps,
    marks: marker.marks,
    shellsInFlight: shells / ticks,
    warmUpTicks,
    hash: hashOf(sim.state),
    threads: sim.threads,
    memory,
  };
}
