import "@babylonjs/core/Meshes/instancedMesh.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateSphere } from "@babylonjs/core/Meshes/Builders/sphereBuilder.js";
import type { InstancedMesh } from "@babylonjs/core/Meshes/instancedMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { PhysicsMotionType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import { PhysicsShapeSphere } from "@babylonjs/core/Physics/v2/physicsShape.js";
import type { GunnerShot } from "deflection/babylon";
import type { Creep, Creeps } from "./creeps.ts";
import type { Stage } from "./stage.ts";

/** Metres: how far a shell that has no splash does harm. */
const LEAST_BLAST = 0.3;
const FLASH_SECONDS = 0.3;
/** Collision groups. Shells pass through each other. */
const [SCENERY, SHELLS] = [1, 2];

type Warhead = { damage: number; splashRadius: number };
type Shell = { mesh: InstancedMesh; fuse: number; target: Creep; warhead: Warhead };
type Flash = { mesh: InstancedMesh; age: number; radius: number };

/** Havok flies the shells. Each bursts when it was due to arrive, or on the scenery if it meets that first. */
export class Shells {
  private readonly flying = new Set<Shell>();
  private readonly flashes = new Set<Flash>();
  private readonly models: Record<"shell" | "hit" | "miss", Mesh>;
  private readonly shape: PhysicsShapeSphere;

  constructor(stage: Stage) {
    const ball = (name: string): Mesh =>
      Object.assign(CreateSphere(name, { diameter: 2, segments: 6 }), { isVisible: false });
    this.models = {
      shell: stage.solid(ball("shell"), "#1c2230"),
      hit: stage.glow(ball("hit"), "#ffd23f", 0.7),
      miss: stage.glow(ball("miss"), "#e4e8ee", 0.55),
    };
    this.shape = new PhysicsShapeSphere(Vector3.Zero(), 0.1, stage.scene);
    Object.assign(this.shape, { filterMembershipMask: SHELLS, filterCollideMask: SCENERY });
  }

  fire({ start, velocity, time, target }: GunnerShot<Creep>, warhead: Warhead): void {
    const mesh = Object.assign(this.models.shell.createInstance("shell"), { position: start, isPickable: false });
    mesh.scaling.setAll(warhead.splashRadius > 0 ? 0.45 : 0.26);
    const shell = { mesh, fuse: time, target, warhead };
    const body = new PhysicsBody(mesh, PhysicsMotionType.DYNAMIC, false, mesh.getScene());
    body.shape = this.shape;
    body.setLinearVelocity(velocity);
    body.setCollisionCallbackEnabled(true);
    body.getCollisionObservable().add(() => (shell.fuse = 0));
    this.flying.add(shell);
  }

  /** `onResult` hears whether each shell hit the very creep that it was aimed at, unless that had already died. */
  update(dt: number, creeps: Creeps, onResult: (isHit: boolean) => void): void {
    for (const shell of this.flying) {
      shell.fuse -= dt;
      if (shell.fuse > dt / 2) continue;
      const { mesh, target, warhead } = shell;
      const [radius, wasAlive] = [Math.max(warhead.splashRadius, LEAST_BLAST), target.health > 0];
      const caught = creeps.blast(mesh.position, radius, warhead.damage);
      if (wasAlive) onResult(caught.includes(target));
      this.flash(mesh.position, radius + 0.7, caught.length > 0);
      this.flying.delete(shell);
      mesh.dispose();
    }
    for (const flash of this.flashes) {
      flash.age += dt;
      flash.mesh.scaling.setAll(flash.radius * Math.sin((Math.PI * flash.age) / FLASH_SECONDS));
      if (flash.age < FLASH_SECONDS) continue;
      this.flashes.delete(flash);
      flash.mesh.dispose();
    }
  }

  private flash(position: Vector3, radius: number, didHarm: boolean): void {
    const mesh = this.models[didHarm ? "hit" : "miss"].createInstance("flash");
    this.flashes.add({ mesh: Object.assign(mesh, { position, isPickable: false }), age: 0, radius });
  }
}
