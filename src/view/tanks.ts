import { Matrix, Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector";
import { toRadians } from "../math/scalar.ts";
import { TankField } from "../protocol/frame.ts";
import type { InterpolatedFrame } from "../protocol/interpolated-frame.ts";
import { TANK } from "../protocol/rules.ts";
import type { Scene, WeaponLook } from "../protocol/scene.ts";
import { mix, type Rgb, rgb, teamColours, WHITE } from "./colour.ts";
import type { Detail } from "./crowd/detail.ts";
import { recallNear } from "./crowd/near-events.ts";
import { BLASTS } from "./effects/blasts.ts";
import type { Instances } from "./instances.ts";
import { BARRELS, TURRETS } from "./models/armament.ts";
import type { MeshBuilder } from "./models/mesh-builder.ts";
import { hull, ram, runningGear } from "./models/tank.ts";
import type { Daylight } from "./world/daylight.ts";

export const CHARRED = rgb("#45403f");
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
  /** One batch for each model in use, by the function that builds it. */
  private readonly batches = new Map<() => MeshBuilder, Instances>();
  private readonly paints: Rgb[];
  /** For each tank, how far into its recoil it is, and how brightly a hit makes it flash. */
  private readonly kicks: Float32Array;
  private readonly flashes: Float32Array;

  constructor(
    private readonly daylight: Daylight,
    private readonly scene: Scene,
  ) {
    this.paints = teamColours(scene.teams).map(rgb);
    this.kicks = new Float32Array(scene.tanks.length);
    this.flashes = new Float32Array(scene.tanks.length);
  }

  draw(snapshot: InterpolatedFrame, present: number[], detail: Detail): void {
    const { kicks, flashes } = this;
    kicks.fill(0);
    flashes.fill(0);
    recallNear(snapshot, RECOIL_LASTS, detail, (event, age) => {
      if (event.kind === "launch")
        kicks[event.shooter] = Math.max(kicks[event.shooter], recoil(age) * BLASTS[event.weapon.look].muzzle);
      const struck = event.kind === "impact" || event.kind === "damage" ? event.tank : -1;
      if (struck >= 0) flashes[struck] = Math.max(flashes[struck], 1 - age / FLASH_LASTS);
    });
    for (const tank of present) this.drawTank(snapshot, tank);
    for (const batch of this.batches.values()) batch.commit();
  }

  private add(model: () => MeshBuilder, world: Matrix, colour: Rgb): void {
    let batch = this.batches.get(model);
    if (!batch) {
      batch = this.daylight.instances(model(), "tank part");
      this.batches.set(model, batch);
    }
    batch.add(world, colour);
  }

  private drawTank(snapshot: InterpolatedFrame, tank: number): void {
    const { scene } = this;
    const { team, predictor, weapons, hauls } = scene.tanks[tank];
    const isPlayer = tank === scene.player;
    const wrecked = snapshot.health(tank) === 0;
    const paint = mix(wrecked ? CHARRED : this.paints[team], FLASH, this.flashes[tank]);
    const kick = this.kicks[tank];
    const yaw = toRadians(snapshot.tankValue(tank, TankField.turretYaw));
    const elevation = wrecked ? -0.2 : toRadians(snapshot.tankValue(tank, TankField.elevation));

    snapshot.tankPosition(tank, position);
    Matrix.ComposeToRef(Vector3.OneReadOnly, snapshot.tankRotation(tank, rotation), position, hullWorld);
    this.add(runningGear, hullWorld, wrecked ? mix(CHARRED, WHITE, 0.3) : WHITE);
    // Teams differ in outline as well as colour.
    if (team !== (scene.tanks[scene.player]?.team ?? 0)) this.add(ram, hullWorld, WHITE);
    // The hull rocks away from the shot on its springs.
    Matrix.RotationYawPitchRollToRef(0, -0.05 * kick * Math.cos(yaw), 0.05 * kick * Math.sin(yaw), local);
    this.add(hull, local.multiplyToRef(hullWorld, hullWorld), paint);
    Matrix.RotationYawPitchRollToRef(yaw + (wrecked ? 0.6 : 0), 0, wrecked ? 0.2 : 0, local);
    local.setTranslationFromFloats(0, TANK.pivotHeight, 0);
    const turret = TURRETS[isPlayer ? "command" : hauls ? "cargo" : (predictor ?? "")] ?? TURRETS.standard;
    this.add(turret, local.multiplyToRef(hullWorld, turretWorld), paint);
    if (hauls) return;
    const weapon: WeaponLook = weapons[isPlayer ? (snapshot.frame.player?.weapon ?? 0) : 0]?.look ?? "shell";
    Matrix.RotationXToRef(-elevation, local);
    local.setTranslationFromFloats(0, -0.7 * kick * Math.sin(elevation), -0.7 * kick * Math.cos(elevation));
    this.add(BARRELS[weapon], local.multiplyToRef(turretWorld, barrelWorld), paint);
  }
}
