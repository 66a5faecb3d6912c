import { InputError } from "../../../io/error.ts";
import { NO_COMMAND } from "../../../protocol/command.ts";
import { watchedGunners } from "../../../protocol/frame.ts";
import { TICKS_PER_SECOND } from "../../../protocol/rules.ts";
import type { ShotRecord } from "../../../protocol/shot-record.ts";
import { modulesFor } from "../../../runner/custom/assign.ts";
import { MODULE_KINDS, type ModuleKind } from "../../../runner/custom/fault.ts";
import { type Change, changed } from "../../../scenario/change.ts";
import type { Scenario } from "../../../scenario/schema.ts";
import { centreOn, fittedView, frameMiss, moveCamera, type Viewpoint, viewpointOf } from "../../../view/orbit.ts";
import { drawShot } from "../../../view/overlay/inspected.ts";
import type { Host } from "../../host.ts";
import { InputState } from "../../input/input-state.ts";
import { observe } from "../../observe.ts";
import { type RunRequest, Viewer } from "../../viewer/viewer.ts";
import { SceneEditor } from "./editing/scene-editor.ts";
import { freeSpace } from "./free-space.ts";
import { ManualDrive } from "./manual-drive.ts";
import { nameGunners } from "./names.ts";
import { inPageWords } from "./page-words.ts";
import { sandboxSession, type Tab } from "./session.ts";

/** The timeline keeps two minutes. */
const KEPT_FRAMES = 120 * TICKS_PER_SECOND;
const ROUTES_ONLY = new Set(["route"]);

/** What the sandbox is showing, and how a change to it takes effect. */
export class SandboxState {
  private readonly session = sandboxSession();
  readonly work = this.session.work;
  readonly experiments = this.session.experiments;
  readonly evaluator = this.session.evaluator;
  readonly codeEditors = this.session.codeEditors;
  readonly viewer: Viewer;
  readonly editor: SceneEditor;
  readonly input = new InputState();
  tab: Tab = "gunner";
  /** The module that is open under Code. */
  codeKind: ModuleKind = "predictor";
  /** The shot that is being inspected. */
  picked: ShotRecord | undefined;
  /** Something that was asked for and not done, and why. */
  refusal: { title: string; reason: string } | undefined;
  /** The gunners whose plans and shots this run carries: the first few, and the one that is followed. */
  gunners: number[] = [];
  private readonly wheel: ManualDrive;
  private viewBeforePick: Viewpoint | undefined;
  /** These two wait for the run that is being started. */
  private viewToRestore: Viewpoint | undefined;
  private waitsAtStart = false;

  constructor(readonly host: Host) {
    const command = () => ({ ...NO_COMMAND, ...this.input.takeControls(), fire: false });
    const left = this.session.left?.scenario === this.scenario ? this.session.left : undefined;
    this.viewer = new Viewer(host, { inspect: true, mostFrames: KEPT_FRAMES, command }, (renderer, first) => {
      const view = this.viewToRestore ?? fittedView(renderer, first, freeSpace().width);
      this.viewToRestore = undefined;
      return view;
    });
    this.wheel = observe(new ManualDrive(host.sim, this.experiments.drives));
    this.editor = observe(new SceneEditor(this));
    observe(this);
    this.showAfresh();
    if (!left) return;
    this.tab = left.tab;
    this.viewToRestore = left.view;
    this.follow(left.gunner);
    this.editor.selected = left.selected;
    this.waitsAtStart ||= left.isPaused;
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

  /** Why the run has stopped, and the user's modules that are blamed for it. An endless loop may be in either of the two. */
  get fault(): { message: string; blamed: ModuleKind[] } | undefined {
    const message = this.viewer.isStarting ? undefined : this.viewer.playback?.fault?.message;
    if (message === undefined) return undefined;
    const names = message.split(":")[0].split(" or ");
    return { message, blamed: MODULE_KINDS.filter((kind) => names.includes(this.work.drafts[kind].name)) };
  }

  /** The tank that the user is driving. */
  get driven(): number | undefined {
    return this.wheel.tank;
  }

  open(scenario: Scenario, preset?: string): void {
    this.work.open(scenario, preset);
    this.showAfresh();
  }

  /** Gives the reason if the scene cannot be so. A paused run is taken up at the same tick, and any other restarts. */
  change(...changes: Change[]): string | undefined {
    return this.reasonAgainst(() => changed(this.scenario, ...changes));
  }

  /** As `change`, but the reason is shown over the scene. Says whether the change was made. */
  attempt(...changes: Change[]): boolean {
    return this.tryEdit(() => changed(this.scenario, ...changes));
  }

  tryEdit(make: () => Scenario): boolean {
    const reason = this.reasonAgainst(make);
    if (reason) this.refuse("That change was not made", reason);
    return !reason;
  }

  refuse(title: string, reason: string): void {
    this.refusal = { title, reason };
  }

  edit(scenario: Scenario, tick?: number): void {
    const becomesMission = Boolean(scenario.mission && !this.scenario.mission);
    this.work.edit(scenario);
    this.run("edit", becomesMission ? 0 : tick);
    this.waitsAtStart ||= becomesMission;
  }

  travel(way: "undo" | "redo"): void {
    if (!(way === "undo" ? this.work.canUndo : this.work.canRedo)) return;
    const isOther = this.work.travel(way);
    this.editor.reset();
    this.run(isOther ? "new" : "edit");
  }

  run(as: RunRequest["as"], tick?: number, scenario: Scenario = this.scenario): void {
    const { viewer } = this;
    const resumes = as !== "new" && viewer.playback?.paused && this.driven === undefined;
    const watched = watchedGunners(scenario.tanks, as === "new" ? -1 : viewer.gunner);
    this.gunners = watched;
    if (as === "new" || !watched.includes(viewer.gunner)) viewer.gunner = watched[0] ?? -1;
    if (as === "new") this.editor.reset();
    this.returnCamera();
    this.wheel.release();
    this.picked = this.refusal = undefined;
    viewer.show({
      scenario,
      ...modulesFor(scenario, this.work.modules),
      as,
      watched,
      tick: tick ?? (resumes ? Math.max(viewer.tick, 1) : 0),
    });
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

  /** Takes the wheel of the selected tank, or else of the target. Giving it back restarts the run, and keeps the drive. */
  toggleDriving(): void {
    const { playback } = this.viewer;
    const tank = this.editor.selectedTank ?? this.target;
    const isDriving = this.driven !== undefined;
    // A run that is over has no tick left to drive in.
    if (isDriving || playback?.frameHistory.latest.hash || playback?.fault) this.run("edit", 0);
    if (!isDriving && tank >= 0) this.wheel.tank = tank;
    this.wheel.update(this.viewer, this.scenario);
  }

  draw(seconds: number): void {
    const { viewer, editor } = this;
    if (this.waitsAtStart && viewer.playback && !viewer.isStarting) {
      viewer.playback.paused = true;
      this.waitsAtStart = false;
    }
    this.wheel.update(viewer, this.scenario);
    if (!viewer.playback?.paused || this.tab !== "shots") this.picked = undefined;
    if (!this.picked) this.returnCamera();
    viewer.draw(editor.isDragging ? 0 : seconds, (renderer) => {
      centreOn(renderer, freeSpace().middle);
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
    const { viewer, editor, scenario, tab } = this;
    const { renderer } = this.host.stage;
    const view =
      this.viewToRestore ?? this.viewBeforePick ?? (viewer.playback && renderer ? viewpointOf(renderer) : undefined);
    const isPaused = viewer.playback?.paused ?? false;
    this.session.left = { scenario, tab, view, selected: editor.selected, gunner: viewer.gunner, isPaused };
    viewer.leave();
    this.wheel.release();
    this.experiments.cancel();
    this.evaluator.cancel();
    this.host.stage.canvas.style.cursor = "";
  }

  /** A mission waits at its start, since nobody is at the player's controls. */
  private showAfresh(): void {
    this.run("new");
    this.waitsAtStart = Boolean(this.scenario.mission);
    if (this.scenario.mission) this.tab = "mission";
  }

  private reasonAgainst(make: () => Scenario): string | undefined {
    try {
      this.edit(make());
      return undefined;
    } catch (error) {
      if (error instanceof InputError) return inPageWords(this.scenario, error.message);
      throw error;
    }
  }

  private returnCamera(): void {
    const { renderer } = this.host.stage;
    if (renderer && this.viewBeforePick) moveCamera(renderer, this.viewBeforePick);
    this.viewBeforePick = undefined;
  }
}
