import type { Difficulty } from "../../../game/difficulty.ts";
import { headingOf, quat } from "../../../math/quat.ts";
import type { InterpolatedFrame } from "../../../protocol/interpolated-frame.ts";
import { isEnemy, type Scene } from "../../../protocol/scene.ts";
import { ChaseCamera, flyersAround } from "../../../view/chase.ts";
import { drawOverlay, LAYERS } from "../../../view/overlay/layers.ts";
import type { Label } from "../../../view/overlay/pen.ts";
import type { SceneRenderer } from "../../../view/scene-renderer.ts";
import type { PlayerInput } from "../controls/player-input.ts";
import { drawCues, visibleTanks } from "./cues.ts";
import { Focus } from "./focus.ts";
import { drawMarks } from "./marks.ts";
import { drawSight } from "./sight.ts";
import { drawZones, type Zone, zonesOf } from "./zones.ts";

const ALL_LAYERS = new Set(LAYERS.map(({ id }) => id));
/** Seconds for which the camera stays on the player's wreck, if others fight on. */
const MOURNING = 2.5;

const headingIn = (snapshot: InterpolatedFrame, tank: number): number => headingOf(snapshot.tankRotation(tank, quat()));

/** Another player who is still in the fight, and a friend if there is one. */
function survivorOf(scene: Scene, snapshot: InterpolatedFrame): number | undefined {
  const standing = visibleTanks(snapshot).filter((tank) => scene.players.includes(tank) && snapshot.health(tank) > 0);
  return standing.find((tank) => !isEnemy(scene, tank)) ?? standing[0];
}

/** The camera of one attempt, and what is drawn over the field to help the player. */
export class FightView {
  readonly camera: ChaseCamera;
  showsOverlay = false;
  /** Those of the last frame. They are laid out with the plates, so the stage does not show them. */
  labels: Label[] = [];
  zones: Zone[] = [];
  private readonly focus = new Focus();
  /** Seconds for which the player has been a wreck, and the round that was last shown. */
  private outFor = 0;
  private round = 1;

  constructor(
    scene: Scene,
    first: InterpolatedFrame,
    private readonly difficulty: Difficulty,
    private readonly hasLeadMarker: boolean,
  ) {
    this.camera = new ChaseCamera(headingIn(first, scene.player));
  }

  /** `input` is left out while the player has no control. */
  follow(renderer: SceneRenderer, snapshot: InterpolatedFrame, input: PlayerInput | undefined, seconds: number): void {
    const { scene } = renderer;
    const turn = input?.turn ?? 0;
    const { mission } = snapshot.frame;
    const isOut = snapshot.health(scene.player) <= 0;
    const round = mission?.duel ? mission.wave : 1;
    if ((this.outFor > 0 && !isOut) || round !== this.round) this.camera.yaw = headingIn(snapshot, scene.player);
    this.round = round;
    this.outFor = isOut ? this.outFor + seconds : 0;
    const watched = this.outFor > MOURNING ? survivorOf(scene, snapshot) : undefined;
    renderer.subject = watched ?? scene.player;
    if (watched !== undefined) {
      this.camera.zoomAt = null;
      this.camera.watch(renderer, snapshot, watched, seconds, turn);
      return;
    }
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
    drawMarks(renderer, snapshot);
    if (this.showsOverlay) drawOverlay(pen, { scene, snapshot, gunner: this.focus.tank }, ALL_LAYERS);
    this.labels = pen.labels.splice(0);
  }
}
