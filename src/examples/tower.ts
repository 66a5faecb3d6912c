import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateCylinder } from "@babylonjs/core/Meshes/Builders/cylinderBuilder.js";
import { CreateTorus } from "@babylonjs/core/Meshes/Builders/torusBuilder.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { PriorityName } from "deflection/gunner";
import type { Stage } from "./stage.ts";

/** Each `weapon` is in a gunner's own options: metres, seconds and degrees. The shells are slow, so that lead matters. */
export const KINDS = {
  gun: {
    name: "Gun",
    cost: 100,
    colour: "#3f7fe0",
    height: 3,
    bore: 0.6,
    priority: "first",
    weapon: { speed: 17, maxRange: 22, reload: 0.3, damage: 20, splashRadius: 0, turnRate: 240, barrelLength: 2.8 },
  },
  mortar: {
    name: "Mortar",
    cost: 140,
    colour: "#f0a028",
    height: 1.2,
    bore: 1.3,
    priority: "crowded",
    weapon: {
      speed: 18,
      arc: "high",
      minRange: 5,
      maxRange: 26,
      reload: 3,
      damage: 10,
      splashRadius: 2,
      turnRate: 120,
      barrelLength: 2.4,
    },
  },
} as const;

export const TOWER_RADIUS = 1.6;
const TOP_LEVEL = 4;

export type Kind = keyof typeof KINDS;
export type Priority = PriorityName | "first";

/** A tower's model and its figures. */
export class Tower {
  readonly kind: (typeof KINDS)[Kind];
  readonly base: Mesh;
  readonly turret: Mesh;
  readonly barrel: Mesh;
  priority: Priority;
  level = 1;
  private readonly stage: Stage;

  constructor(stage: Stage, kind: Kind, { x, z }: Vector3) {
    this.stage = stage;
    this.kind = KINDS[kind];
    this.priority = this.kind.priority;
    const { colour, height, bore, weapon } = this.kind;
    const base = CreateCylinder("base", {
      height,
      diameterTop: 2.6,
      diameterBottom: 2 * TOWER_RADIUS,
      tessellation: 12,
    });
    this.base = Object.assign(stage.solid(base, "#d9d4c7"), { position: new Vector3(x, height / 2, z) });
    const turret = CreateCylinder("turret", { height: 1.2, diameterTop: 1.8, diameterBottom: 2.6, tessellation: 6 });
    this.turret = Object.assign(stage.solid(turret.convertToFlatShadedMesh(), colour), { parent: base });
    this.turret.position.y = height / 2 + 0.6;
    // A gunner turns a barrel about its origin, and takes it to point along +z.
    const barrel = CreateCylinder("barrel", { height: weapon.barrelLength, diameter: bore, tessellation: 10 });
    barrel.rotation.x = Math.PI / 2;
    barrel.position.z = weapon.barrelLength / 2;
    this.barrel = Object.assign(stage.solid(barrel.bakeCurrentTransformIntoVertices(), "#333c4d"), { parent: turret });
  }

  get weapon() {
    const { weapon } = this.kind;
    const upgrades = this.level - 1;
    const [damage, reload] = [weapon.damage * 1.5 ** upgrades, weapon.reload * 0.8 ** upgrades];
    return { ...weapon, damage, reload, maxRange: weapon.maxRange + 1.5 * upgrades };
  }

  /** Nothing at the top level. */
  get upgradeCost(): number | undefined {
    return this.level < TOP_LEVEL ? this.kind.cost * this.level : undefined;
  }

  /** Each level adds a gold band. */
  upgrade(): void {
    const band = this.stage.solid(CreateTorus("band", { diameter: 3.2, thickness: 0.3 }), "#ffd23f");
    band.parent = this.base;
    band.position.y = this.kind.height * (this.level++ / TOP_LEVEL - 0.5);
  }
}
