import { InterpolatedFrame } from "../../protocol/interpolated-frame.ts";
import type { ModuleSource } from "../../runner/custom/fault.ts";
import type { Scenario } from "../../scenario/schema.ts";
import { toggled } from "../../ui/checkbox.tsx";
import { attachOrbit, moveCamera, openingView, type Viewpoint, viewpointOf } from "../../view/orbit.ts";
import { drawOverlay, LAYERS } from "../../view/overlay/layers.ts";
import type { SceneRenderer } from "../../view/scene-renderer.ts";
import type { Host } from "../host.ts";
import { observe } from "../observe.ts";
import { qualityOf, reducesMotion } from "../storage/preferences.ts";
import type { Playback } from "../workers/playback.ts";
import type { StartOptions } from "../workers/sim-client.ts";

export const SPEEDS = [0.125, 0.25, 0.5, 1, 2, 4, 8];
/** Ticks kept before the one at which a run is taken up again, for trails and a short way back. */
const LEAD_IN = 600;
/** Milliseconds. */
const SLOW_START = 700;

export type RunRequest = {
  scenario: Scenario;
  predictor?: ModuleSource;
  driver?: ModuleSource;
  /** A new scene gets a new view and plays. A draft, as during a drag, keeps the scenery that is built. */
  as: "new" | "edit" | "draft";
  tick?: number;
  /** The gunners whose plans and shots are wanted, if they are not the first. */
  watched?: number[];
};

/** One notch faster (1) or slower (−1). */
export function shiftSpeed(playback: Playback, notches: number): void {
  playback.speed = SPEEDS[SPEEDS.indexOf(playback.speed) + notches] ?? playback.speed;
}

/** Runs a scenario under an orbit camera and the debug overlay. */
export class Viewer {
  playback: Playback | undefined;
  /** The tank whose gunner the overlay follows, or −1. */
  gunner = -1;
  shownLayers: ReadonlySet<string> = new Set(LAYERS.map(({ id }) => id));
  private request: RunRequest | undefined;
  /** What is being started, and the draft that waits for it: a drag gives them faster than they can be run. */
  private starting: RunRequest | undefined;
  private nextDraft: RunRequest | undefined;
  private needsView = true;
  private slowStart: RunRequest | undefined;

  constructor(
    private readonly host: Host,
    private readonly options: Pick<StartOptions, "inspect" | "mostFrames" | "command"> = {},
    private readonly firstView: (renderer: SceneRenderer, first: InterpolatedFrame) => Viewpoint = openingView,
  ) {
    observe(this);
  }

  /** The tick on show, or about to be. */
  get tick(): number {
    return this.starting ? (this.starting.tick ?? 0) : (this.playback?.snapshot.frame.tick ?? 0);
  }

  /** Whether a start has gone on for long enough to be worth a word. */
  get isSlowToStart(): boolean {
    return this.isStarting && this.starting === this.slowStart;
  }

  get isStarting(): boolean {
    return this.starting !== undefined;
  }

  show(request: RunRequest): void {
    const waits = request.as === "draft" && this.starting;
    this.nextDraft = waits ? request : undefined;
    if (waits) return;
    this.request = this.starting = request;
    setTimeout(() => this.starting === request && Object.assign(this, { slowStart: request }), SLOW_START);
    this.needsView ||= request.as === "new";
    this.start(request)
      .then((playback) => {
        if (this.starting !== request) return;
        this.starting = undefined;
        if (playback) this.present(playback, request);
        if (this.nextDraft) this.show(this.nextDraft);
      })
      .catch(this.host.fail);
  }

  restart(): void {
    if (this.request) this.show({ ...this.request, as: "edit", tick: 0 });
  }

  /** Whatever is still being started must not land on the next screen. */
  leave(): void {
    this.starting = this.nextDraft = undefined;
  }

  resetView(): void {
    const { renderer } = this.host.stage;
    if (renderer && this.playback)
      moveCamera(renderer, this.firstView(renderer, new InterpolatedFrame(this.playback.frameHistory, 0)));
  }

  togglePause(): void {
    if (this.playback) this.playback.paused = !this.playback.paused;
  }

  toggleLayer(id: string): void {
    this.shownLayers = new Set(toggled([...this.shownLayers], id));
  }

  /** `annotate` may draw more, and gives the layers to draw. */
  draw(seconds: number, annotate?: (renderer: SceneRenderer) => ReadonlySet<string>): void {
    const { playback, gunner } = this;
    const { stage } = this.host;
    if (!playback || !stage.renderer) return;
    playback.advance(this.starting ? 0 : seconds);
    const { scene, snapshot } = playback;
    stage.renderer.showCraters(snapshot);
    drawOverlay(stage.renderer.pen, { scene, snapshot, gunner }, annotate?.(stage.renderer) ?? this.shownLayers);
    stage.render(snapshot);
  }

  private async start(request: RunRequest): Promise<Playback | undefined> {
    const { scenario, predictor, driver, as, tick = 0, watched } = request;
    const { sim } = this.host;
    try {
      const from = as === "draft" ? tick : Math.max(0, tick - LEAD_IN);
      const playback = await sim.start(scenario, { ...this.options, predictor, driver, from, watched });
      await playback?.reach(tick);
      return playback;
    } catch (error) {
      if (this.starting !== request) return undefined;
      if ((error as Error).name !== "InputError" && !this.playback) throw error;
      // The scene is still shown as it starts, so that it can be edited.
      const playback = await sim.start(scenario);
      if (playback) playback.fault = error as Error;
      return playback;
    }
  }

  private present(playback: Playback, { as }: RunRequest): void {
    const { stage } = this.host;
    if (as !== "draft" || this.needsView) {
      const kept = !this.needsView && stage.renderer ? viewpointOf(stage.renderer) : undefined;
      const renderer = stage.build(playback.scene, playback.snapshot, qualityOf(this.host));
      moveCamera(renderer, kept ?? this.firstView(renderer, playback.snapshot));
      attachOrbit(renderer);
      renderer.reducedMotion = reducesMotion(this.host.store.save.settings);
    }
    playback.speed = this.playback?.speed ?? 1;
    playback.paused = !this.needsView && this.playback?.paused === true;
    this.playback = playback;
    this.needsView = false;
  }
}
