import { createRandom } from "../math/random.ts";
import type { StampedCommand } from "../protocol/command.ts";
import { watchedGunners } from "../protocol/frame.ts";
import type { PredictorFactory } from "../tracking/predictors/predictor.ts";
import { customDriver, type UnitDriverFactory } from "./drivers/custom.ts";
import type { Driver } from "./drivers/driver.ts";
import { manualDriver } from "./drivers/manual.ts";
import { createDriver, startOf } from "./drivers/registry.ts";
import { DriverSenses } from "./drivers/senses.ts";
import { Gunnery } from "./gunnery/gunnery.ts";
import { createPhysics, type Physics } from "./physics/physics.ts";
import type { StartThread } from "./physics/thread/channel.ts";
import type { SimSettings } from "./settings.ts";
import { createState, type SimState } from "./state/state.ts";
import type { SimContext } from "./systems/context.ts";
import { OVERLAPPED, type Phase, SCHEDULE, type Schedule } from "./systems/schedule.ts";
import { canOverlap } from "./threads.ts";

/** One run of one scenario. */
export class Sim implements SimContext {
  readonly senses: DriverSenses;
  readonly drivers: Driver[];
  readonly gunnery: Gunnery;
  /** The units whose gunners' plans go into frames, as many of them as are on the field and a frame has room for. */
  watched: number[];
  /** Whose view the scene and the frames give. It decides nothing. */
  seat = 0;
  private readonly schedule: Schedule;

  /**
   * `custom` and `driver` are the user's predictor and driver, for the tanks that ask for "custom". With `startThread`,
   * Havok gets a thread of its own if the scene allows that, until `close`.
   */
  static async create(
    settings: SimSettings,
    compiledHavok: WebAssembly.Module,
    custom?: PredictorFactory,
    driver?: UnitDriverFactory,
    startThread?: StartThread,
  ): Promise<Sim> {
    const state = createState(settings);
    const physics = await createPhysics(compiledHavok, state, canOverlap(settings) ? startThread : undefined);
    return new Sim(state, physics, custom, driver);
  }

  private constructor(
    readonly state: SimState,
    readonly physics: Physics,
    custom?: PredictorFactory,
    driver?: UnitDriverFactory,
  ) {
    const { settings } = state;
    this.senses = new DriverSenses(state, this.physics.scenery);
    this.drivers = settings.tanks.map((tank, unit) => {
      const context = {
        ...this.senses.surroundingsOf(unit),
        start: startOf(tank),
        random: createRandom(settings.seed, "driver", state.units.streams[unit]),
      };
      if (driver && tank.driver?.kind === "custom")
        return customDriver(tank.driver, context, { create: driver, state, unit });
      const seat = state.players.indexOf(unit);
      return tank.player ? manualDriver(context, () => state.commands[seat]) : createDriver(tank.driver, context);
    });
    this.gunnery = new Gunnery(state, this.physics.scenery, custom);
    this.watched = settings.mission ? [...settings.tanks.keys()] : watchedGunners(settings.tanks);
    this.schedule = physics.thread ? OVERLAPPED : SCHEDULE;
    for (const system of this.schedule.start) system(this);
  }

  get threads(): number {
    return this.physics.thread ? 2 : 1;
  }

  get tick(): number {
    return this.state.tick;
  }

  /** Set once the run is over. */
  get hash(): string | null {
    return this.state.hash;
  }

  /** Queues input for a tick to come. The result depends on that tick alone, and not on when the input was handed in. */
  submit(stamped: StampedCommand): void {
    const { commands, queued } = this.state;
    // Havok's thread is a tick ahead.
    const tick = this.tick + this.threads - 1;
    if (!(stamped.seat in commands)) throw new RangeError(`A command is for seat ${stamped.seat}, which is not there.`);
    if (!(Number.isInteger(stamped.tick) && stamped.tick > tick))
      throw new RangeError(`A command for tick ${stamped.tick} comes too late: the sim is at tick ${tick}.`);
    queued.splice(queued.findLastIndex((earlier) => earlier.tick <= stamped.tick) + 1, 0, stamped);
  }

  /** `lap` is called as each stretch of a phase ends, for whoever holds a clock. */
  step(lap?: (phase: Phase) => void): void {
    this.state.tick++;
    this.state.events = [];
    for (const [phase, systems] of this.schedule.tick) {
      for (const system of systems) system(this);
      lap?.(phase);
    }
  }

  /** Steps until the run is over, with a call after each tick. */
  runToEnd(afterTick?: (sim: Sim) => void): void {
    while (this.hash === null) {
      this.step();
      afterTick?.(this);
    }
  }

  /** Ends Havok's thread, if there is one. */
  close(): void {
    this.physics.thread?.stop();
  }
}
