import { nameOf } from "../../../game/wording.ts";
import { addScaled, distance, lerp, type Vec3, vec3 } from "../../../math/vec3.ts";
import type { Launch, Wreck } from "../../../protocol/events.ts";
import type { FrameHistory } from "../../../protocol/frame-history.ts";
import { InterpolatedFrame } from "../../../protocol/interpolated-frame.ts";
import { TICKS_PER_SECOND } from "../../../protocol/rules.ts";
import type { Scene } from "../../../protocol/scene.ts";
import { DANGER } from "../../../view/effects/colours.ts";
import { keepAboveGround, moveCamera, viewpointOf } from "../../../view/orbit.ts";
import { pathLayer } from "../../../view/overlay/prediction.ts";
import type { SceneRenderer } from "../../../view/scene-renderer.ts";
import { drawGhost } from "./cues.ts";

/** Ticks shown before the shot and after the death, and the least that are shown before the death. */
const BEFORE = 30;
const AFTER = 80;
const LEAST = 150;
const SLOW = 0.75;
/** The camera's metres from the tank, its angle from overhead, and its radians to the side of the line of fire. */
const VIEW = { radius: 48, beta: 1.27, aside: 0.3 };
/** The most metres by which it looks from the tank towards where the tank died. */
const LOOK_AHEAD = 7;

type Shot = { launch: Launch; tick: number };

/** The player's last seconds, played over and over, with what the gunner predicted if a shell did it. */
export class DeathReplay {
  private elapsed = 0;

  private constructor(
    private readonly frameHistory: FrameHistory,
    private readonly deathTick: number,
    private readonly killer: number,
    private readonly shot: Shot | undefined,
  ) {}

  /** Nothing if the player lives. */
  static find(scene: Scene, { frameHistory, time }: InterpolatedFrame): DeathReplay | undefined {
    let death: { wreck: Wreck; tick: number } | undefined;
    let shot: Shot | undefined;
    frameHistory.recall(time, Infinity, (event, _, tick) => {
      if (event.kind === "wreck" && event.tank === scene.player) death = { wreck: event, tick };
      if (event.kind === "launch" && event.shell === death?.wreck.shell) shot = { launch: event, tick };
    });
    // A stray shell after another defeat is not what lost the mission.
    if (!death || frameHistory.at(time).mission?.outcome !== "wrecked") return undefined;
    return new DeathReplay(frameHistory, death.tick, death.wreck.by, shot);
  }

  /** Aims the camera and draws the gunner's plan. Gives the moment to show. */
  advance(renderer: SceneRenderer, seconds: number): InterpolatedFrame {
    const { shot, deathTick, frameHistory, killer } = this;
    const { pen, scene } = renderer;
    const from = Math.max(Math.min((shot?.tick ?? deathTick) - BEFORE, deathTick - LEAST), frameHistory.earliest.tick);
    this.elapsed += seconds * SLOW * TICKS_PER_SECOND;
    const snapshot = new InterpolatedFrame(frameHistory, from + (this.elapsed % Math.max(1, deathTick + AFTER - from)));
    renderer.showCraters(snapshot);
    const tank = snapshot.tankPosition(scene.player);
    this.aimCamera(renderer, tank, from);
    pen.use("#ffffff").label(tank, "You", "below");
    if (killer !== scene.player && scene.tanks[killer])
      pen.use(DANGER).label(above(snapshot.tankPosition(killer)), nameOf(scene.tanks[killer]));
    if (shot) this.drawPlan(renderer, snapshot, shot);
    return snapshot;
  }

  /** It travels with the tank, on the side away from the danger, so a lob's height cannot push the tank out of view. */
  private aimCamera(renderer: SceneRenderer, tank: Vec3, from: number): void {
    const { frameHistory, deathTick, shot, killer } = this;
    const { scene } = renderer;
    const end = new InterpolatedFrame(frameHistory, deathTick).tankPosition(scene.player);
    const source =
      shot?.launch.shot.start ?? new InterpolatedFrame(frameHistory, from).tankPosition(Math.max(killer, 0));
    const { x, y, z } = lerp(vec3(), tank, end, Math.min(0.5, LOOK_AHEAD / (distance(tank, end) || 1)));
    const { target } = viewpointOf(renderer);
    const alpha = Math.atan2(end.z - source.z, end.x - source.x) + VIEW.aside;
    moveCamera(renderer, { alpha, beta: VIEW.beta, radius: VIEW.radius, target: target.set(x, y + 5, z) });
    keepAboveGround(renderer, tank);
  }

  private drawPlan(renderer: SceneRenderer, snapshot: InterpolatedFrame, { launch, tick }: Shot): void {
    const { pen, scene } = renderer;
    const plan = this.frameHistory.at(tick).plans.find(({ tank }) => tank === launch.shooter);
    pen.use(DANGER).arc(launch.shot, 3);
    pen.use(pathLayer.colour).line(plan?.path ?? [], 4);
    if (launch.target !== scene.player) return;
    pen.label(above(launch.shot.point), "It expected you here");
    if (snapshot.time < this.deathTick) drawGhost(renderer, snapshot, launch, tick, 1);
  }
}

function above(point: Vec3): Vec3 {
  return addScaled(vec3(), point, vec3(0, 1, 0), 4);
}
