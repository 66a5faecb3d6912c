import { InputError } from "../../../../io/error.ts";
import { changed } from "../../../../scenario/change.ts";
import type { Scenario } from "../../../../scenario/schema.ts";
import type { Spot } from "../../../../sim/navigation/geometry.ts";
import { spotUnder } from "../../../../view/picking.ts";
import type { SceneRenderer } from "../../../../view/scene-renderer.ts";
import type { Host } from "../../../host.ts";
import type { RunRequest, Viewer } from "../../../viewer/viewer.ts";
import { adding, moving, type NextEnemy, removing, type SceneItem, type Tool } from "./edits.ts";
import { drawAbsent, drawOutline, drawWaypoints, type Grip, gripAt } from "./handles.ts";

/** Pixels that the pointer may stray in a click. */
const SLOP = 4;

/** What the editor needs of the sandbox. */
type EditedScene = {
  readonly host: Host;
  readonly viewer: Viewer;
  readonly scenario: Scenario;
  readonly target: number;
  tryEdit(make: () => Scenario): boolean;
  follow(tank: number): void;
  edit(scenario: Scenario, tick?: number): void;
  run(as: RunRequest["as"], tick?: number, scenario?: Scenario): void;
};

type Pointer = { clientX: number; clientY: number };
type Press = { at: Pointer; grip: Grip | undefined; from: Spot; tick: number; draft?: Scenario };

const strays = (a: Pointer, b: Pointer): boolean => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) > SLOP;

/** Selects, drags, adds and deletes with the pointer. Time stands still during a drag. */
export class SceneEditor {
  selected: SceneItem | undefined;
  /** What the next click on the ground adds. */
  tool: Tool | undefined;
  enemy: NextEnemy = { kind: "tank", wave: 1 };
  private hovered: SceneItem | undefined;
  private press: Press | undefined;

  constructor(private readonly state: EditedScene) {}

  get isDragging(): boolean {
    return this.press?.grip !== undefined;
  }

  get selectedTank(): number | undefined {
    return this.selected?.kind === "obstacle" ? undefined : this.selected?.index;
  }

  reset(): void {
    this.selected = this.tool = this.hovered = this.press = undefined;
  }

  select(piece: SceneItem | undefined): void {
    this.selected = piece;
    if (this.tool === "waypoint" && this.selectedTank === undefined) this.tool = undefined;
    if (piece?.kind === "tank") this.state.follow(piece.index);
  }

  toggleTool(tool: Tool): void {
    this.tool = this.tool === tool ? undefined : tool;
    const { target } = this.state;
    if (this.tool !== "waypoint" || this.selectedTank !== undefined) return;
    if (target >= 0) this.select({ kind: "tank", index: target });
    else this.tool = undefined;
  }

  /** Says whether the press took hold of something, and so is not the camera's. */
  down({ clientX, clientY }: Pointer): boolean {
    const at = { clientX, clientY };
    const grip = this.tool ? undefined : this.gripAt(at);
    if (grip) this.select(grip.piece);
    this.press = { at, grip, from: this.spotAt(at, grip?.height ?? 0), tick: this.state.viewer.tick };
    return grip !== undefined;
  }

  /** `onCanvas` is false over a panel. */
  move(pointer: Pointer, onCanvas: boolean): void {
    const { press, state } = this;
    if (!press) this.hovered = onCanvas && !this.tool ? this.gripAt(pointer)?.piece : undefined;
    if (!press?.grip || !(press.draft || strays(press.at, pointer))) return;
    const to = this.spotAt(pointer, press.grip.height);
    const by = { x: to.x - press.from.x, z: to.z - press.from.z };
    try {
      press.draft = changed(state.scenario, ...moving(state.scenario, press.grip.piece, by));
    } catch (error) {
      // It stays at the last place where it could be, as when a recording would leave the map.
      if (error instanceof InputError) return;
      throw error;
    }
    // A gunner has no plan before the first tick.
    state.run("draft", Math.max(press.tick, 1), press.draft);
  }

  up(pointer: Pointer): void {
    const { press, tool, state } = this;
    this.press = undefined;
    if (press?.draft) state.edit(press.draft, Math.max(press.tick, 1));
    if (!press || press.grip || strays(press.at, pointer)) return;
    if (!tool) {
      this.selected = undefined;
      return;
    }
    let added: SceneItem | undefined;
    const isAdded = state.tryEdit(() => {
      const { change, piece } = adding(state.scenario, tool, press.from, this.selected, this.enemy);
      added = piece;
      return changed(state.scenario, change);
    });
    if (isAdded) this.select(added);
    if (!isAdded || (tool !== "waypoint" && tool !== "enemy")) this.tool = undefined;
  }

  /** Gives up the drag, the tool or the selection, whichever comes first. Says whether there was one. */
  cancel(): boolean {
    const { press, tool, selected } = this;
    if (press?.draft) this.state.run("edit", press.tick);
    else if (!tool) this.selected = undefined;
    this.press = this.tool = undefined;
    return Boolean(press?.draft ?? tool ?? selected);
  }

  removeSelected(): void {
    const { selected, state } = this;
    if (selected && state.tryEdit(() => changed(state.scenario, removing(state.scenario, selected)))) this.reset();
  }

  draw(renderer: SceneRenderer): void {
    const { viewer, host } = this.state;
    const scenario = this.press?.draft ?? this.state.scenario;
    const { playback } = viewer;
    if (!playback) return;
    if (viewer.shownLayers.has("route")) drawWaypoints(renderer, scenario);
    drawAbsent(renderer, playback, scenario);
    if (this.hovered) drawOutline(renderer, playback, scenario, this.hovered, 0.45);
    if (this.selected) drawOutline(renderer, playback, scenario, this.selected, 1);
    host.stage.canvas.style.cursor = this.tool
      ? "crosshair"
      : this.isDragging
        ? "grabbing"
        : this.hovered
          ? "grab"
          : "";
  }

  private gripAt({ clientX, clientY }: Pointer): Grip | undefined {
    const { host, viewer, scenario } = this.state;
    const { stage } = host;
    return viewer.playback && gripAt(stage, viewer.playback, scenario, clientX / stage.width, clientY / stage.height);
  }

  private spotAt({ clientX, clientY }: Pointer, height: number): Spot {
    const { renderer, width, height: lines } = this.state.host.stage;
    return renderer ? spotUnder(renderer, clientX / width, clientY / lines, height) : { x: 0, z: 0 };
  }
}
