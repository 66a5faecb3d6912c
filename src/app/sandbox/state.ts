import { NO_COMMAND } from "../../protocol/command.ts";
import { watchedGunners } from "../../protocol/frame.ts";
import { TICKS_PER_SECOND } from "../../protocol/rules.ts";
import type { ShotRecord } from "../../protocol/shot-record.ts";
import type { PredictorSource } from "../../runner/custom/fault.ts";
import { type Change, changed } from "../../scenario/change.ts";
import { InputError } from "../../scenario/error.ts";
import type { Scenario } from "../../scenario/schema.ts";
import { centreOn, fittedView, frameMiss, moveCamera, type Viewpoint, viewpointOf } from "../../view/orbit.ts";
import { drawShot } from "../../view/overlay/inspected.ts";
import { InputState } from "../game/input-state.ts";
import type { Host } from "../host.ts";
import { Store } from "../storage/store.ts";
import { WORK } from "../storage/work-format.ts";
import { type Showing, Viewer } from "../viewer/viewer.ts";
import { loadOf } from "./compare/jobs.ts";
import { Trials } from "./compare/trials.ts";
import { SceneEditor } from "./editing/scene-editor.ts";
import { Evaluator } from "./evaluate/evaluator.ts";
import { inPageWords, nameGunners } from "./names.ts";
import { Work } from "./work.ts";

export const TABS = ["gunner", "shots", "bugs", "settings", "compare", "evaluate", "code"] as const;
export const OWN_FILE = "predictor.js";

/** The timeline keeps two minutes. */
const KEPT_FRAMES = 120 * TICKS_PER_SECOND;
/** The fraction of the width between the panels. */
const FREE_WIDTH = 0.54;
const ROUTES_ONLY = new Set(["route"]);

/** What the sandbox is showing, and how a change to it takes effect. */
export class SandboxState {
  readonly work = new Work(new Store(WORK, () => localStorage));
  readonly viewer: Viewer;
  readonly editor: SceneEditor;
  readonly trials = new Trials();
  readonly evaluator = new Evaluator();
  readonly input = new InputState();
  tab: (typeof TABS)[number] = "gunner";
  /** The shot that is being inspected. */
  picked: ShotRecord | undefined;
  /** The tank that the user is driving. */
  driven: number | undefined;
  /** Something that was asked for and not done, and why. */
  refusal: { title: string; reason: string } | undefined;
  /** The gunners whose plans and shots this run carries: the first few, and the one that is followed. */
  gunners: number[] = [];
  private viewBeforePick: Viewpoint | undefined;

  constructor(readonly host: Host) {
    const command = () => ({ ...NO_COMMAND, ...this.input.takeControls(), fire: false });
    this.viewer = new Viewer(host, { inspect: true, mostFrames: KEPT_FRAMES, command }, (renderer, first) =>
      fittedView(renderer, first, FREE_WIDTH),
    );
    this.editor = new SceneEditor(this);
    this.run("new");
  }

  get scenario(): Scenario {
    return this.work.scenario;
  }

  /** One gunner's shots that have been seen to end. Scrubbing back does not take them away. */
  shotsOf(tank: number): ShotRecord[] {
    if (this.viewer.isStarting && this.viewer.tick === 0) return [];
    const { records = [], seenUntil = 0 } = this.viewer.playback ?? {};
    return records.filter(({ impact, endTick }) => impact.shooter === tank && endTick <= seenUntil);
  }

  get shots(): ShotRecord[] {
    return this.shotsOf(this.viewer.gunner);
  }

  /** The followed gunner's target, or else the first tank of another team; −1 if there is none. */
  get target(): number {
    const { gunner, playback } = this.viewer;
    const { tanks } = this.scenario;
    const aimedAt = playback?.snapshot.frame.plans.find(({ tank }) => tank === gunner)?.target ?? -1;
    return tanks[aimedAt] ? aimedAt : tanks.findIndex(({ team }) => team !== tanks[gunner]?.team);
  }

  get ownPredictor(): PredictorSource {
    return { name: OWN_FILE, text: this.work.code };
  }

  open(scenario: Scenario, preset?: string): void {
    this.work.open(scenario, preset);
    this.run("new");
  }

  /** Gives the reason if the scene cannot be so. A paused run is taken up at the same tick, and any other restarts. */
  change(...changes: Change[]): string | undefined {
    try {
      this.edit(changed(this.scenario, ...changes));
      return undefined;
    } catch (error) {
      if (error instanceof InputError) return inPageWords(this.scenario, error.message);
      throw error;
    }
  }

  edit(scenario: Scenario, tick?: number): void {
    this.work.edit(scenario);
    this.run("edit", tick);
  }

  travel(way: "undo" | "redo"): void {
    if (!(way === "undo" ? this.work.canUndo : this.work.canRedo)) return;
    const isOther = this.work.travel(way);
    this.editor.reset();
    this.run(isOther ? "new" : "edit");
  }

  run(as: Showing["as"], tick?: number, scenario: Scenario = this.scenario): void {
    const { viewer } = this;
    const resumes = as !== "new" && viewer.playback?.paused && this.driven === undefined;
    const watched = watchedGunners(scenario.tanks, as === "new" ? -1 : viewer.gunner);
    this.gunners = watched;
    if (as === "new" || !watched.includes(viewer.gunner)) viewer.gunner = watched[0] ?? -1;
    if (as === "new") this.editor.reset();
    this.returnCamera();
    this.picked = this.driven = this.refusal = undefined;
    const { predictor } = loadOf(scenario, this.ownPredictor);
    viewer.show({ scenario, predictor, as, watched, tick: tick ?? (resumes ? Math.max(viewer.tick, 1) : 0) });
  }

  /** Follows any tank that has a gunner. For one that was not watched, the run is made again up to the same tick. */
  follow(tank: number): void {
    if (!this.scenario.tanks[tank]?.gunner) return;
    this.viewer.gunner = tank;
    if (!this.gunners.includes(tank)) this.run("edit", this.viewer.tick);
  }

  /** Looks closely at a shot, and pauses on the moment that the shell ended if its frame is still kept. */
  pick(record: ShotRecord): void {
    const { playback } = this.viewer;
    const { renderer } = this.host.stage;
    if (!playback || !renderer) return;
    this.viewBeforePick ??= viewpointOf(renderer);
    frameMiss(renderer, record);
    this.picked = record;
    this.tab = "shots";
    playback.paused = true;
    if (record.endTick >= playback.frameHistory.earliest.tick) playback.seek(record.endTick - 1);
  }

  /** Takes the wheel of the selected tank, or else of the target. Giving it back restarts the run. */
  toggleDriving(): void {
    const { playback } = this.viewer;
    const tank = this.editor.selectedTank ?? this.target;
    if (this.driven !== undefined) this.run("edit", 0);
    else if (playback && tank >= 0 && !this.viewer.isStarting) {
      this.driven = tank;
      playback.seek(playback.frameHistory.latest.tick);
      playback.paused = false;
      playback.speed = Math.min(playback.speed, 1);
      this.host.sim.takeWheel(tank);
    }
  }

  draw(seconds: number): void {
    const { viewer, editor } = this;
    if (!viewer.playback?.paused || this.tab !== "shots") this.picked = undefined;
    if (!this.picked) this.returnCamera();
    viewer.draw(editor.isDragging ? 0 : seconds, (renderer) => {
      centreOn(renderer, ["compare", "evaluate", "code"].includes(this.tab) ? 0.39 : 0.465);
      editor.draw(renderer);
      if (!this.picked) {
        nameGunners(renderer, viewer, this.scenario, this.gunners);
        return viewer.shownLayers;
      }
      drawShot(renderer.pen, this.picked);
      return ROUTES_ONLY;
    });
  }

  leave(): void {
    this.viewer.leave();
    this.trials.cancel();
    this.evaluator.cancel();
    this.host.stage.canvas.style.cursor = "";
  }

  private returnCamera(): void {
    const { renderer } = this.host.stage;
    if (renderer && this.viewBeforePick) moveCamera(renderer, this.viewBeforePick);
    this.viewBeforePick = undefined;
  }
}
