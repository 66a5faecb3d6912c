import { Matrix, Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector";
import { toRadians } from "../math/scalar.ts";
import { TankField } from "../protocol/frame.ts";
import type { Moment } from "../protocol/moment.ts";
import { TANK } from "../protocol/rules.ts";
import type { Scene } from "../protocol/scene.ts";
import { mix, type Rgb, rgb, teamColours, WHITE } from "./colour.ts";
import type { Instances } from "./instances.ts";
import { barrel, hull, runningGear, turret } from "./models/tank.ts";
import type { Daylight } from "./world/daylight.ts";

const CHARRED = rgb("#45403f");
const FLASH: Rgb = [2.2, 2, 1.7];
/** Seconds. */
const RECOIL_LASTS = 0.6;
const FLASH_LASTS = 0.18;

const position = new Vector3();
const rotation = new Quaternion();
const local = new Matrix();
const hullWorld = new Matrix();
const turretWorld = new Matrix();
const barrelWorld = new Matrix();

/** 0 at rest and 1 at full recoil: a sharp kick, then a slow return. */
function recoil(age: number): number {
  return age < 0.04 ? age / 0.04 : Math.max(0, 1 - (age - 0.04) / (RECOIL_LASTS - 0.04)) ** 2;
}

export class Tanks {
  private readonly parts: Record<"gear" | "hull" | "turret" | "barrel", Instances>;
  private readonly paints: Rgb[];
  /** Seconds since each tank last fired, and was last hit. */
  private readonly sinceShot: Float32Array;
  private readonly sinceHit: Float32Array;

  constructor(
    daylight: Daylight,
    private readonly scene: Scene,
  ) {
    this.parts = {
      gear: daylight.instances(runningGear(), "running gear"),
      hull: daylight.instances(hull(), "hulls"),
      turret: daylight.instances(turret(), "turrets"),
      barrel: daylight.instances(barrel(), "barrels"),
    };
    this.paints = teamColours(scene.teams).map(rgb);
    this.sinceShot = new Float32Array(scene.tanks.length);
    this.sinceHit = new Float32Array(scene.tanks.length);
  }

  draw(moment: Moment): void {
    const { sinceShot, sinceHit } = this;
    sinceShot.fill(RECOIL_LASTS);
    sinceHit.fill(RECOIL_LASTS);
    moment.reel.recall(moment.time, RECOIL_LASTS, (event, age) => {
      if (event.kind === "launch") sinceShot[event.shooter] = Math.min(sinceShot[event.shooter], age);
      if (event.kind === "impact" && event.tank >= 0) sinceHit[event.tank] = Math.min(sinceHit[event.tank], age);
    });
    for (const tank of this.scene.tanks.keys()) this.drawTank(moment, tank);
    for (const part of Object.values(this.parts)) part.commit();
  }

  private drawTank(moment: Moment, tank: number): void {
    const { parts } = this;
    const wrecked = moment.health(tank) === 0;
    const sound = wrecked ? CHARRED : this.paints[this.scene.tanks[tank].team];
    const paint = this.sinceHit[tank] < FLASH_LASTS ? mix(FLASH, sound, this.sinceHit[tank] / FLASH_LASTS) : sound;
    const kick = recoil(this.sinceShot[tank]);
    const yaw = toRadians(moment.tankValue(tank, TankField.turretYaw));
    const elevation = wrecked ? -0.2 : toRadians(moment.tankValue(tank, TankField.elevation));

    moment.tankPosition(tank, position);
    Matrix.ComposeToRef(Vector3.OneReadOnly, moment.tankRotation(tank, rotation), position, hullWorld);
    parts.gear.add(hullWorld, wrecked ? mix(CHARRED, WHITE, 0.3) : WHITE);
    // The hull rocks away from the shot on its springs.
    Matrix.RotationYawPitchRollToRef(0, -0.05 * kick * Math.cos(yaw), 0.05 * kick * Math.sin(yaw), local);
    parts.hull.add(local.multiplyToRef(hullWorld, hullWorld), paint);
    Matrix.RotationYawPitchRollToRef(yaw + (wrecked ? 0.6 : 0), 0, wrecked ? 0.2 : 0, local);
    local.setTranslationFromFloats(0, TANK.pivotHeight, 0);
    parts.turret.add(local.multiplyToRef(hullWorld, turretWorld), paint);
    Matrix.RotationXToRef(-elevation, local);
    local.setTranslationFromFloats(0, -0.7 * kick * Math.sin(elevation), -0.7 * kick * Math.cos(elevation));
    parts.barrel.add(local.multiplyToRef(turretWorld, barrelWorld), paint);
  }
}
