import { headingOf, quat } from "../math/quat.ts";
import { clamp, toRadians, wrapAngle } from "../math/scalar.ts";
import { addScaled, distance, lerp, type Vec3, vec3 } from "../math/vec3.ts";
import { TankField } from "../protocol/frame.ts";
import type { InterpolatedFrame } from "../protocol/interpolated-frame.ts";
import type { Scene } from "../protocol/scene.ts";
import type { SceneRenderer } from "./scene-renderer.ts";
import { type Look, type Pointer, Zoom } from "./zoom.ts";

/**
 * Metres behind and above the tank; then radians: how far the tank is below the view's centre, and the view's height.
 * A long lens from well back shows a distant enemy larger than a wide one from close by, and the tank itself the same.
 */
const CHASE = { behind: 58, above: 25, below: 0.185, fov: 0.64 };
const OVERHEAD = { behind: 12, above: 205, below: 0.245, fov: 0.82 };
/** Metres ahead of the tank on which shadows are centred. */
const AHEAD = 44;
/** Radians that the thing of interest may stray from the view's centre before the camera turns. */
const SLACK = 0.22;
/** Radians a second. */
const MOST_TURN = 1.7;
/** Seconds after the player turns the camera before it turns itself again. */
const HANDS_OFF = 2.5;
/** Radians of sky kept above the highest flyer, for its plate, and the most by which flyers widen the view. */
const HEADROOM = 0.17;
const MOST_SKY = 0.6;
/** Metres within which a flyer is kept in view. */
const FLYER_RANGE = 260;

/** Where the living flyers near a tank are, if it can see them. */
export function flyersAround(scene: Scene, snapshot: InterpolatedFrame, tank: number): Vec3[] {
  const here = snapshot.tankPosition(tank);
  const hidden = snapshot.frame.player?.hidden ?? [];
  return scene.tanks
    .flatMap(({ flying }, other) =>
      flying && other !== tank && snapshot.health(other) > 0 && !hidden.includes(other)
        ? [snapshot.tankPosition(other)]
        : [],
    )
    .filter((there) => distance(here, there) < FLYER_RANGE);
}

/** Follows a tank from behind and above, keeping the fight in view whichever way the hull points. */
export class ChaseCamera {
  overhead = false;
  /** While the gunner's zoom is held, the pointer's place on the canvas. Otherwise null. */
  zoomAt: Pointer | null = null;
  private readonly zoom = new Zoom();
  /** 0 in the chase view and 1 overhead. */
  private lift = 0;
  /** Radians added to the top of the view. */
  private sky = 0;
  private sinceTurned = HANDS_OFF;
  private height: number | undefined;

  /** `yaw` is the heading that it looks along, in radians. */
  constructor(public yaw: number) {}

  /** 1 with no zoom. */
  get magnification(): number {
    return this.zoom.magnification;
  }

  /**
   * `interest` is the heading to keep in view, and `turn` the player's own turning of the camera, −1 to 1.
   * The view opens upwards for those of `flyers` that are ahead.
   */
  follow(
    renderer: SceneRenderer,
    tank: Vec3,
    interest: number,
    turn: number,
    seconds: number,
    flyers: Vec3[] = [],
  ): void {
    const ease = (rate: number): number => 1 - Math.exp(-rate * seconds);
    this.sinceTurned = turn === 0 ? this.sinceTurned + seconds : 0;
    const off = wrapAngle((this.zoom.headingFrom(tank) ?? interest) - this.yaw);
    const stray = this.sinceTurned < HANDS_OFF ? 0 : off - clamp(off, -SLACK, SLACK);
    this.yaw += clamp(stray * ease(2.2), -MOST_TURN * seconds, MOST_TURN * seconds) + turn * MOST_TURN * seconds;
    this.lift += (Number(this.overhead) - this.lift) * ease(7);
    // Bumps move the tank, not the horizon.
    this.height = (this.height ?? tank.y) + (tank.y - (this.height ?? tank.y)) * ease(3);

    const blend = (part: keyof typeof CHASE): number => CHASE[part] + (OVERHEAD[part] - CHASE[part]) * this.lift;
    const forward = vec3(Math.sin(this.yaw), 0, Math.cos(this.yaw));
    const eye = addScaled(vec3(), tank, forward, -blend("behind"));
    eye.y = Math.max(this.height + blend("above"), heightToSee(renderer, eye, tank));
    const pitch = blend("below") - Math.atan2(eye.y - this.height, blend("behind"));

    const wanted = skyFor(flyers, eye, forward, pitch + blend("fov") / 2) * (1 - this.lift);
    // It opens quickly and closes slowly, so that a circling flyer does not keep the view breathing.
    this.sky += (wanted - this.sky) * ease(wanted > this.sky ? 2.5 : 0.25);
    const wide = { eye, yaw: this.yaw, pitch: pitch + this.sky / 2, fov: blend("fov") + this.sky };
    const look = this.zoom.apply(renderer, wide, this.zoomAt, seconds);
    point(renderer, look, distance(eye, this.zoom.anchor ?? addScaled(vec3(), tank, forward, AHEAD)));
  }

  /** Follows any tank with no one at the controls, looking the way that its gun does. */
  watch(renderer: SceneRenderer, snapshot: InterpolatedFrame, tank: number, seconds: number, turn = 0): void {
    const hull = headingOf(snapshot.tankRotation(tank, quat()));
    const gun = hull + toRadians(snapshot.tankValue(tank, TankField.turretYaw));
    renderer.subject = tank;
    this.follow(
      renderer,
      snapshot.tankPosition(tank),
      gun,
      turn,
      seconds,
      flyersAround(renderer.scene, snapshot, tank),
    );
  }
}

/** The least height from which a tank is seen over the hills between, and the camera clears the trees. */
function heightToSee({ ground }: SceneRenderer, eye: Vec3, tank: Vec3): number {
  const heights = [0, 0.25, 0.5, 0.7].map((fraction) => {
    const { x, z } = lerp(vec3(), eye, tank, fraction);
    return tank.y + 15 + (ground.heightAt(x, z) - tank.y) / (1 - fraction);
  });
  return Math.max(...heights);
}

/** Radians by which the view's `top` must rise to take in the flyers that are ahead. */
function skyFor(flyers: Vec3[], eye: Vec3, forward: Vec3, top: number): number {
  const wanted = flyers.map(({ x, y, z }) => {
    const ahead = (x - eye.x) * forward.x + (z - eye.z) * forward.z;
    const aside = (x - eye.x) * forward.z - (z - eye.z) * forward.x;
    return ahead > Math.abs(aside) ? Math.atan2(y - eye.y, ahead) + HEADROOM - top : 0;
  });
  return Math.min(Math.max(0, ...wanted), MOST_SKY);
}

function point({ camera }: SceneRenderer, { eye, yaw, pitch, fov }: Look, radius: number): void {
  const level = radius * Math.cos(pitch);
  camera.target.set(eye.x + level * Math.sin(yaw), eye.y + radius * Math.sin(pitch), eye.z + level * Math.cos(yaw));
  Object.assign(camera, { alpha: -Math.PI / 2 - yaw, beta: Math.PI / 2 + pitch, radius, fov });
}

/** Metres by which the frame jolts, for a camera shake of `strength` at some moment in ticks. */
export function shake({ camera }: SceneRenderer, strength: number, time: number): void {
  // A zoomed view would magnify it.
  const metres = strength * Math.min(1, camera.fov / CHASE.fov);
  camera.targetScreenOffset.set(metres * Math.sin(time * 1.9), metres * Math.sin(time * 2.7 + 1));
}
