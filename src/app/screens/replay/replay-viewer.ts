import { TICKS_PER_SECOND } from "../../../protocol/rules.ts";
import type { ShotRecord } from "../../../protocol/shot-record.ts";
import type { Flight, ReplayFrames } from "../../../replay/replay-frames.ts";
import { recordOf } from "../../../replay/shots.ts";
import type { Verification } from "../../../replay/verify.ts";
import { frameMiss, frameShot } from "../../../view/orbit.ts";
import { arcLayer } from "../../../view/overlay/aim.ts";
import { drawShot } from "../../../view/overlay/inspected.ts";
import type { SceneRenderer } from "../../../view/scene-renderer.ts";
import type { Host } from "../../host.ts";
import { observe } from "../../observe.ts";
import type { Loaded } from "../../replays/open.ts";
import { qualityOf, reducesMotion } from "../../storage/preferences.ts";
import { audio } from "../../viewer/audio.ts";
import type { Playback } from "../../workers/playback.ts";
import { WatchedWorker } from "../../workers/watched-worker.ts";
import { annotate } from "./annotations.ts";
import { FREE, ReplayCamera } from "./replay-camera.ts";
import { ReplayClock } from "./replay-clock.ts";
import type { VerifyWorker } from "./verify.worker.ts";

/** Ticks. After a longer jump the camera cuts, and does not swing round. */
const CUT = 2 * TICKS_PER_SECOND;

/** Shows a replay from its picture, while a worker runs it again to verify it. */
export class ReplayViewer {
  readonly frames: ReplayFrames;
  /** The tanks that were ever on the field. */
  readonly cast: number[];
  /** The tank whose view and shots are chosen, or `FREE`. The camera leaves it only to show a picked shot. */
  tank = FREE;
  picked: { flight: Flight; record: ShotRecord | undefined } | undefined;
  verdict: Verification | undefined;
  readonly verifier = new WatchedWorker<VerifyWorker>(
    () => new Worker(new URL("./verify.worker.ts", import.meta.url), { type: "module" }),
  );
  readonly camera: ReplayCamera;
  readonly isStarting = false;
  readonly isSlowToStart = false;
  private readonly clock: ReplayClock;
  private readonly renderer: SceneRenderer;

  constructor(
    private readonly host: Host,
    readonly loaded: Loaded,
  ) {
    const { frames, file } = loaded;
    const { scene, tanks } = frames;
    this.frames = frames;
    this.cast = [...tanks.keys()].filter((tank) => tanks[tank]);
    this.clock = observe(new ReplayClock(frames));
    this.renderer = host.stage.build(scene, this.playback.snapshot, qualityOf(host));
    this.renderer.hidesUnseen = false;
    this.renderer.reducedMotion = reducesMotion(host.store.save.settings);
    this.camera = observe(new ReplayCamera(this.renderer, frames));
    observe(this);
    this.watch(scene.player);
    if (navigator.userActivation.hasBeenActive) audio.resume();
    this.verifier
      .call({ tanks: tanks.length }, (api) => api.verify(file))
      .catch((error: Error): Verification => ({ verified: false, reason: error.message }))
      .then((verdict) => {
        this.verdict = verdict;
        this.verifier.stop();
      });
  }

  get playback(): Playback {
    return this.clock.playback;
  }

  /** Takes a tank's view, at a time when it is on the field. */
  watch(tank: number): void {
    const { from = 0, to = Infinity } = this.frames.tanks[tank] ?? {};
    this.tank = tank;
    if (this.playback.time < from || this.playback.time > to) this.clock.seek(from);
    this.resetView();
  }

  /** The next (1) or the previous (−1) of the free camera and the tanks now on the field. */
  watchNext(step: number): void {
    const { snapshot } = this.playback;
    const views = [FREE, ...this.cast.filter((tank) => tank === this.tank || snapshot.health(tank) > 0)];
    this.watch(views.at((views.indexOf(this.tank) + step) % views.length) ?? FREE);
  }

  resetView(): void {
    const { snapshot } = this.playback;
    this.picked = undefined;
    if (this.tank === FREE) this.camera.showAll(snapshot);
    else this.camera.follow(this.tank, snapshot);
  }

  seek(tick: number): void {
    const isJump = Math.abs(tick - this.playback.time) > CUT;
    this.clock.seek(tick);
    if (isJump && this.camera.tank !== FREE) this.resetView();
  }

  restart(): void {
    this.seek(0);
    this.playback.paused = false;
  }

  togglePause(): void {
    audio.resume();
    if (this.clock.isAtEnd) this.restart();
    else this.playback.paused = !this.playback.paused;
  }

  /** Pauses on the moment that a shell ended, and looks closely at it. */
  pick(flight: Flight): void {
    const record = recordOf(this.frames, flight);
    this.camera.setFree();
    this.clock.seek(flight.end ? flight.end.tick - 1 : this.frames.ticks);
    this.playback.paused = true;
    this.picked = { flight, record };
    if (record) frameMiss(this.renderer, record);
    else frameShot(this.renderer, flight.launch.shot);
  }

  draw(seconds: number): void {
    const { renderer, frames } = this;
    const before = this.playback.snapshot;
    this.clock.advance(seconds);
    const { snapshot, paused } = this.playback;
    if (this.picked && !paused) this.resetView();
    this.camera.update(snapshot, Math.min(seconds, 0.1));
    const listener = { tank: this.tank === FREE ? (this.cast[0] ?? FREE) : this.tank, yaw: this.camera.yaw };
    if (paused || listener.tank === FREE) audio.stop();
    else audio.follow(frames.scene, before, snapshot, listener, this.host.store.save.settings);
    renderer.showCraters(snapshot);
    const { picked } = this;
    if (picked?.record) drawShot(renderer.pen, picked.record);
    else if (picked) renderer.pen.use(arcLayer.colour).arc(picked.flight.launch.shot, 4);
    else annotate(renderer.pen, frames, snapshot, this.tank);
    this.host.stage.render(snapshot);
  }

  leave(): void {
    this.verifier.stop();
    this.camera.release();
    audio.stop();
  }
}
