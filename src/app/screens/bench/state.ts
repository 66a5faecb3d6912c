import type { BattleSettings } from "../../../bench/scale/scene.ts";
import { countDrawCalls } from "../../../view/draw-calls.ts";
import { attachOrbit, moveCamera, viewOfField, viewpointOf } from "../../../view/orbit.ts";
import { tankNear } from "../../../view/picking.ts";
import { hideLoadingNotice } from "../../fault.ts";
import type { Host } from "../../host.ts";
import type { Job } from "../../jobs/job.ts";
import { BENCHES } from "../../jobs/result-formats.ts";
import { ResultLog } from "../../jobs/result-log.ts";
import { observe } from "../../observe.ts";
import { qualityOf } from "../../storage/preferences.ts";
import { Store } from "../../storage/store.ts";
import { Playback } from "../../workers/playback.ts";
import { WatchedWorker } from "../../workers/watched-worker.ts";
import type { BenchWorker } from "./bench.worker.ts";
import { Follower } from "./follower.ts";
import { Gauges } from "./gauges.ts";
import { BENCH_SETTINGS, type BenchSettings } from "./settings-format.ts";
import { SquadContest } from "./squad-contest.ts";

/** Metres from the camera to the middle of the field; at the last, all of it is in sight. */
export const VIEWS = { close: 70, middle: 330, whole: Infinity };
export type View = keyof typeof VIEWS;

/** Frames kept: enough for smoke and tracers. */
const FRAMES = 180;
/** Ticks left out of the readings. In them shaders and code are compiled, and every gunner chooses at once. */
const SETTLING = 10;

/** What the bench page is showing, and all that its controls can do. */
export class BenchState {
  readonly store = new Store(BENCH_SETTINGS);
  readonly sweeps = new ResultLog(BENCHES);
  readonly contest = new SquadContest();
  readonly follower = new Follower();
  settings: BenchSettings = { ...this.store.save };
  paused = false;
  playback: Playback | undefined;
  isStarting = false;
  gauges = new Gauges();
  threads = 1;
  drawCalls = 0;
  private countDrawCalls = (): number => 0;
  private startFault: Error | undefined;
  /** Each battle gets a worker of its own. Ending that is the quickest way to stop it, and frees all that it held. */
  private readonly worker = new WatchedWorker<BenchWorker>(
    () => new Worker(new URL("./bench.worker.ts", import.meta.url), { type: "module" }),
  );

  constructor(private readonly host: Host) {
    observe(this, "drawCalls");
    this.change({});
  }

  get load(): BattleSettings {
    return this.settings.load;
  }

  /** A measurement that is running. It must have the processor to itself. */
  get measuring(): Job | undefined {
    return [this.sweeps.job, this.contest.job].find((job) => job?.isRunning);
  }

  get fault(): Error | undefined {
    return this.isStarting ? undefined : (this.startFault ?? this.playback?.fault);
  }

  set(change: Partial<BenchSettings>): void {
    this.settings = { ...this.settings, ...change };
    this.store.update((save) => Object.assign(save, change));
  }

  /** Starts the battle anew. The last one stands still meanwhile. */
  change(change: Partial<BattleSettings>): void {
    this.set({ load: { ...this.load, ...change } });
    this.isStarting = true;
    this.follower.follow(-1);
    this.startFault = undefined;
    this.worker.stop();
    this.start(this.load).catch((error: Error) => {
      this.isStarting = false;
      this.startFault = error;
      // The controls must be within reach, so that fewer gunners can be chosen.
      hideLoadingNotice();
    });
  }

  look(view: View): void {
    const { renderer } = this.host.stage;
    this.set({ view });
    this.follow(-1);
    if (renderer && this.playback) moveCamera(renderer, viewOfField(renderer, VIEWS[view]));
  }

  /** Follows the tank at a place on the canvas, given as fractions of its size, if one is within `slack` radians. */
  followAt(x: number, y: number, slack: number): void {
    const { renderer } = this.host.stage;
    const tank = renderer && this.playback ? tankNear(renderer, this.playback.snapshot, x, y, slack) : -1;
    if (tank >= 0) this.follow(tank);
  }

  /** −1 follows none. A paused battle goes on by the few ticks that bring the gunner's plan. */
  follow(tank: number): void {
    const { playback, follower } = this;
    if (!playback || this.isStarting || tank === follower.tank) return;
    follower.follow(tank);
    this.worker
      .resume({ tanks: this.load.gunners }, (api) => api.watch(tank))
      .then((tick) => (this.paused && tank >= 0 ? playback.reach(tick + 1) : undefined))
      .catch((error: Error) => Object.assign(playback, { fault: error }));
  }

  leave(): void {
    this.worker.stop();
    this.measuring?.cancel();
  }

  draw(seconds: number): void {
    const { playback } = this;
    const { stage } = this.host;
    if (!playback || !stage.renderer) return;
    const start = performance.now();
    const before = playback.time;
    const halted = this.paused || this.isStarting || this.fault || this.measuring;
    if (!halted) playback.advance(seconds);
    const { snapshot } = playback;
    if (this.settings.showsArcs) stage.renderer.arcs.draw(snapshot);
    this.follower.draw(stage.renderer, playback);
    stage.render(snapshot);
    this.drawCalls = this.countDrawCalls();
    if (!halted && playback.time > SETTLING)
      this.gauges.addFrame(seconds, performance.now() - start, playback.time - before);
  }

  private async start(load: BattleSettings): Promise<void> {
    const { worker, host } = this;
    const size = { tanks: load.gunners };
    const { scene, frame, threads } = await worker.call(size, (api) => api.start(load));
    const gauges = observe(new Gauges());
    const fetchFrames = async (ticks: number) => {
      const steps = await worker.resume(size, (api) => api.advance(ticks));
      gauges.addLaps(steps.flatMap(({ frame, lap }) => (frame.tick > SETTLING ? lap : [])));
      return steps.map((step) => step.frame);
    };
    const sameField = this.playback?.scene.terrain.size === scene.terrain.size;
    const kept = sameField && host.stage.renderer ? viewpointOf(host.stage.renderer) : undefined;
    this.playback = new Playback(scene, frame, fetchFrames, FRAMES);
    const renderer = host.stage.build(scene, this.playback.snapshot, qualityOf(host));
    moveCamera(renderer, kept ?? viewOfField(renderer, VIEWS[this.settings.view]));
    attachOrbit(renderer);
    this.countDrawCalls = countDrawCalls(renderer);
    this.gauges = gauges;
    this.threads = threads;
    this.isStarting = false;
  }
}
