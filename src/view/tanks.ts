import { Matrix, Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector";
import { toRadians } from "../math/scalar.ts";
import { TankField } from "../protocol/frame.ts";
import type { InterpolatedFrame } from "../protocol/interpolated-frame.ts";
import type { Scene, WeaponLook } from "../protocol/scene.ts";
import { mix, type Rgb, rgb, teamColours } from "./colour.ts";
import type { Detail } from "./crowd/detail.ts";
import { recallNear } from "./crowd/near-events.ts";
import { BLASTS } from "./effects/blasts.ts";
import type { Instances } from "./instances.ts";
import { BARRELS } from "./models/armament.ts";
import { type Assembly, assemblyOf, type MeshFactory } from "./models/assembly.ts";
import { casemate, mast } from "./models/specialists.ts";
import type { Daylight } from "./world/daylight.ts";

export const CHARRED = rgb("#45403f");
/** How bright a wreck's unpainted parts are. */
const SOOTED = 0.45;
const FLASH: Rgb = [2.2, 2, 1.7];
/** Seconds. */
const RECOIL_LASTS = 0.6;
const FLASH_LASTS = 0.18;
const TOSS_LASTS = 1.1;
/** Metres that a turret is thrown when its tank is wrecked. */
const TOSS_HEIGHT = 5.5;

const position = new Vector3();
const enlargement = new Vector3();
const rotation = new Quaternion();
const local = new Matrix();
const scaled = new Matrix();
const hullWorld = new Matrix();
const turretWorld = new Matrix();
const partWorld = new Matrix();

/** 0 at rest and 1 at full recoil: a sharp kick, then a slow return. */
function recoil(age: number): number {
  return age < 0.04 ? age / 0.04 : Math.max(0, 1 - (age - 0.04) / (RECOIL_LASTS - 0.04)) ** 2;
}

export class Tanks {
  /** One batch for each model in use, by the function that builds it. */
  private readonly batches = new Map<MeshFactory, Instances>();
  private readonly assemblies: Assembly[] = [];
  private readonly paints: Rgb[];
  /** For each tank: how far into its recoil it is, how brightly a hit makes it flash, and how far through its turret's flight. */
  private readonly kicks: Float32Array;
  private readonly flashes: Float32Array;
  private readonly tosses: Float32Array;
  /** Of the tank being drawn. */
  private paint: Rgb = CHARRED;
  private brightness = 1;

  constructor(
    private readonly daylight: Daylight,
    private readonly scene: Scene,
  ) {
    this.paints = teamColours(scene.teams).map(rgb);
    this.kicks = new Float32Array(scene.tanks.length);
    this.flashes = new Float32Array(scene.tanks.length);
    this.tosses = new Float32Array(scene.tanks.length);
  }

  draw(snapshot: InterpolatedFrame, present: number[], detail: Detail, reducedMotion: boolean): void {
    const { kicks, flashes, tosses } = this;
    kicks.fill(0);
    flashes.fill(0);
    tosses.fill(1);
    recallNear(snapshot, detail.eye ? RECOIL_LASTS : TOSS_LASTS, detail, (event, age) => {
      if (event.kind === "launch")
        kicks[event.shooter] = Math.max(kicks[event.shooter], recoil(age) * BLASTS[event.weapon.look].muzzle);
      if (event.kind === "wreck" && !detail.eye) tosses[event.tank] = age / TOSS_LASTS;
      const struck = event.kind === "impact" || event.kind === "damage" ? event.tank : -1;
      if (struck >= 0) flashes[struck] = Math.max(flashes[struck], (reducedMotion ? 0.3 : 1) * (1 - age / FLASH_LASTS));
    });
    for (const tank of present) this.drawTank(snapshot, tank, detail);
    for (const batch of this.batches.values()) batch.commit();
  }

  /** Adds a model, scaled along its own axes. */
  private add(model: MeshFactory, world: Matrix, x: number, y = x, z = x): void {
    let batch = this.batches.get(model);
    if (!batch) {
      batch = this.daylight.instances(model(), "tank part");
      batch.mesh.material = this.daylight.unitPaint;
      this.batches.set(model, batch);
    }
    if (x === 1 && y === 1 && z === 1) batch.add(world, this.paint, this.brightness);
    else {
      Matrix.ScalingToRef(x, y, z, scaled);
      batch.add(scaled.multiplyToRef(world, scaled), this.paint, this.brightness);
    }
  }

  /** A place on the hull, `y` metres up and `z` forward, turned by `yaw` and `roll`. */
  private onHull(out: Matrix, y: number, z: number, yaw: number, roll = 0): Matrix {
    Matrix.RotationYawPitchRollToRef(yaw, 0, roll, local);
    return local.setTranslationFromFloats(0, y, z).multiplyToRef(hullWorld, out);
  }

  private drawTank(snapshot: InterpolatedFrame, tank: number, detail: Detail): void {
    const { scene } = this;
    const { team, weapons, size, flying, spots } = scene.tanks[tank];
    this.assemblies[tank] ??= assemblyOf(scene, tank);
    const { chassis, body, bodyScale, turret, gunScale, barrelScale, pivotHeight, casemateYaw } = this.assemblies[tank];
    const wrecked = snapshot.health(tank) === 0;
    this.paint = mix(wrecked ? CHARRED : this.paints[team], FLASH, this.flashes[tank]);
    this.brightness = wrecked ? SOOTED : 1;
    const kick = this.kicks[tank];
    const yaw = toRadians(snapshot.tankValue(tank, TankField.turretYaw));
    const elevation = wrecked ? -0.2 : toRadians(snapshot.tankValue(tank, TankField.elevation));

    snapshot.tankPosition(tank, position);
    enlargement.setAll(flying ? detail.enlargement(position, size) : 1);
    Matrix.ComposeToRef(enlargement, snapshot.tankRotation(tank, rotation), position, hullWorld);
    for (const model of chassis) this.add(model, hullWorld, bodyScale.x, bodyScale.y, bodyScale.z);
    // The hull rocks away from the shot on its springs.
    Matrix.RotationYawPitchRollToRef(0, -0.05 * kick * Math.cos(yaw), 0.05 * kick * Math.sin(yaw), local);
    this.add(body, local.multiplyToRef(hullWorld, hullWorld), bodyScale.x, bodyScale.y, bodyScale.z);
    if (spots > 0) {
      const back = turret && !flying ? -0.33 * size.z : 0;
      this.add(
        mast,
        this.onHull(partWorld, 0.45 * size.y, back, 0, wrecked ? 1 : 0),
        flying ? 0.4 * gunScale : gunScale,
      );
    }
    if (!turret) return;

    const isCasemate = casemateYaw !== null;
    const toss = wrecked && !isCasemate && !flying ? this.tosses[tank] : 0;
    const lift = 4 * TOSS_HEIGHT * gunScale * toss * (1 - toss);
    this.onHull(turretWorld, pivotHeight + lift, 0, yaw + (0.6 + 2 * Math.PI) * toss, 0.2 * toss + 0.15 * lift);
    if (isCasemate) {
      this.add(casemate, this.onHull(partWorld, pivotHeight, 0, casemateYaw), gunScale);
      this.add(turret, this.onHull(partWorld, pivotHeight + gunScale, -0.8 * gunScale, yaw), 0.55 * gunScale);
    } else if (flying) {
      this.add(turret, this.onHull(partWorld, pivotHeight, 0, yaw, Math.PI), gunScale);
    } else {
      // The pivot is as far above a small hull as a large one, so a small turret must be taller to reach its deck.
      this.add(turret, turretWorld, gunScale, Math.max(gunScale, 0.8), gunScale);
    }
    if (barrelScale === 0) return;
    const weapon: WeaponLook = weapons[snapshot.frame.seats[scene.players.indexOf(tank)]?.weapon ?? 0]?.look ?? "shell";
    const back = -0.7 * kick * barrelScale;
    Matrix.RotationXToRef(-elevation, local);
    local.setTranslationFromFloats(0, back * Math.sin(elevation), back * Math.cos(elevation));
    this.add(BARRELS[weapon], local.multiplyToRef(turretWorld, partWorld), gunScale, gunScale, barrelScale);
  }
}
