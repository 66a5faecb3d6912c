import type { Vec3 } from "../../../math/vec3.ts";
import type { Plan } from "../../../protocol/plan.ts";
import { toggled } from "../../../ui/checkbox.tsx";
import { drawOverlay, LAYERS } from "../../../view/overlay/layers.ts";
import type { SceneRenderer } from "../../../view/scene-renderer.ts";
import { observe } from "../../observe.ts";
import type { Playback } from "../../workers/playback.ts";

/** Every tank's route at once would be a blanket. */
export const BENCH_LAYERS = LAYERS.filter(({ id }) => id !== "route");

/** The view over a gunner's shoulder: metres away, and radians from the vertical and from its line of fire. */
const SHOULDER = { radius: 90, beta: 1.3, aside: 0.3 };

/** Keeps the camera and the overlay on one gunner of the crowd. */
export class Follower {
  /** A tank, or −1. */
  tank = -1;
  shownLayers: ReadonlySet<string> = new Set(BENCH_LAYERS.map(({ id }) => id));
  /** Where the tank was in the last frame. */
  private place: Vec3 | undefined;
  private isFramed = false;

  constructor() {
    observe(this);
  }

  follow(tank: number): void {
    this.tank = tank;
    this.place = undefined;
    this.isFramed = false;
  }

  toggleLayer(id: string): void {
    this.shownLayers = new Set(toggled([...this.shownLayers], id));
  }

  planIn({ snapshot }: Playback): Plan | undefined {
    return snapshot.frame.plans.find(({ tank }) => tank === this.tank);
  }

  draw({ camera, pen }: SceneRenderer, playback: Playback): void {
    const { scene, snapshot } = playback;
    const { tank, place } = this;
    if (tank < 0) return;
    const now = snapshot.tankPosition(tank);
    // It is moved by as much as the tank has, so that the user can still pan.
    const from = place ?? camera.target;
    camera.target.addInPlaceFromFloats(now.x - from.x, now.y - from.y, now.z - from.z);
    const aim = this.planIn(playback)?.shot?.point;
    if (aim && !this.isFramed) {
      const { radius, beta, aside } = SHOULDER;
      Object.assign(camera, { radius, beta, alpha: Math.atan2(now.z - aim.z, now.x - aim.x) + aside });
      this.isFramed = true;
    }
    this.place = now;
    pen.use("#ffffff").ringUnit(now, tank, 2.5);
    drawOverlay(pen, { scene, snapshot, gunner: tank }, this.shownLayers);
  }
}
