import type { Difficulty } from "../../../../game/difficulty.ts";
import type { InterpolatedFrame } from "../../../../protocol/interpolated-frame.ts";
import { ChaseCamera, flyersAround } from "../../../../view/chase.ts";
import { drawOverlay, LAYERS } from "../../../../view/overlay/layers.ts";
import type { Label } from "../../../../view/overlay/pen.ts";
import type { SceneRenderer } from "../../../../view/scene-renderer.ts";
import type { PlayerInput } from "../controls/player-input.ts";
import { drawCues } from "./cues.ts";
import { Focus } from "./focus.ts";
import { drawSight } from "./sight.ts";
import { drawZones, type Zone, zonesOf } from "./zones.ts";

const ALL_LAYERS = new Set(LAYERS.map(({ id }) => id));

/** The camera of one attempt, and what is drawn over the field to help the player. */
export class FightView {
  readonly camera: ChaseCamera;
  showsOverlay = false;
  /** Those of the last frame. They are laid out with the plates, so the stage does not show them. */
  labels: Label[] = [];
  zones: Zone[] = [];
  private readonly focus = new Focus();

  constructor(
    yaw: number,
    private readonly difficulty: Difficulty,
    private readonly hasLeadMarker: boolean,
  ) {
    this.camera = new ChaseCamera(yaw);
  }

  /** `input` is left out while the player has no control. */
  follow(renderer: SceneRenderer, snapshot: InterpolatedFrame, input: PlayerInput | undefined, seconds: number): void {
    const { scene } = renderer;
    const turn = input?.turn ?? 0;
    const interest = this.focus.update(scene, snapshot, this.camera.yaw, turn !== 0);
    const flyers = flyersAround(scene, snapshot, scene.player);
    this.camera.zoomAt = input?.keys.level("zoom") ? input.pointer : null;
    this.camera.follow(renderer, snapshot.tankPosition(scene.player), interest, turn, seconds, flyers);
  }

  annotate(renderer: SceneRenderer, snapshot: InterpolatedFrame): void {
    const { scene, pen } = renderer;
    const easy = this.difficulty === "easy";
    this.zones = zonesOf(scene, snapshot);
    drawZones(pen, this.zones);
    drawSight(renderer, snapshot, { path: this.difficulty !== "hard", lead: easy || this.hasLeadMarker });
    drawCues(renderer, snapshot, easy ? ["mortar", "cannon"] : ["mortar"]);
    if (this.showsOverlay) drawOverlay(pen, { scene, snapshot, gunner: this.focus.tank }, ALL_LAYERS);
    this.labels = pen.labels.splice(0);
  }
}
