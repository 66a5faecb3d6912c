import { NullEngine } from "@babylonjs/core/Engines/nullEngine.js";
import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import "@babylonjs/core/Physics/joinedPhysicsEngineComponent.js";
import "@babylonjs/core/Physics/v2/physicsEngineComponent.js";
import { PhysicsActivationControl, PhysicsMotionType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { HavokPlugin } from "@babylonjs/core/Physics/v2/Plugins/havokPlugin.js";
import { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import { type PhysicsShape, PhysicsShapeBox, PhysicsShapeSphere } from "@babylonjs/core/Physics/v2/physicsShape.js";
import { Scene } from "@babylonjs/core/scene.js";
import { SHELL, TANK, TICK } from "../../../protocol/rules.ts";
import type { Havok } from "../../../sim/physics/havok.ts";
import { HULL_MASS } from "../../../sim/physics/hull-bodies.ts";
import { SHELL_MASS } from "../../../sim/physics/shell-bodies.ts";

/** m/s². */
const WORLD_GRAVITY = 9.81;
const GROUND = 1;
const TANKS = 2;
const SHELLS = 4;

/** Babylon's scene and physics, with a node and a body for each tank and shell. Shapes are shared, and filtered. */
export class BabylonWorld {
  private readonly scene = new Scene(new NullEngine());
  private readonly plugin: HavokPlugin;
  private readonly hull: PhysicsShape;
  private readonly ball: PhysicsShape;

  constructor(
    havok: Havok,
    size: number,
    private readonly keyframed: boolean,
  ) {
    const { scene } = this;
    this.plugin = new HavokPlugin(true, havok);
    scene.enablePhysics(new Vector3(0, -WORLD_GRAVITY, 0), this.plugin);
    const box = (x: number, y: number, z: number): PhysicsShape =>
      new PhysicsShapeBox(Vector3.Zero(), Quaternion.Identity(), new Vector3(x, y, z), scene);
    this.hull = filter(box(TANK.width, TANK.height, TANK.length), TANKS, keyframed ? SHELLS : TANKS | SHELLS);
    this.ball = filter(new PhysicsShapeSphere(Vector3.Zero(), SHELL.radius, scene), SHELLS, GROUND | TANKS);
    this.add(filter(box(size, 20, size), GROUND, SHELLS), PhysicsMotionType.STATIC, new Vector3(0, -10, 0));
  }

  addTank(x: number, z: number, heading: number): PhysicsBody {
    const motionType = this.keyframed ? PhysicsMotionType.ANIMATED : PhysicsMotionType.DYNAMIC;
    const body = this.add(this.hull, motionType, new Vector3(x, TANK.height / 2, z), heading);
    body.setMassProperties({ mass: HULL_MASS, inertia: Vector3.Zero() });
    body.setAngularDamping(0);
    // As in the sim, a hull is held up with no contact with the ground.
    body.setGravityFactor(0);
    body.setLinearDamping(0);
    this.plugin.setActivationControl(body, PhysicsActivationControl.ALWAYS_ACTIVE);
    return body;
  }

  addShell(start: Vector3, velocity: Vector3, gravity: number): PhysicsBody {
    const body = this.add(this.ball, PhysicsMotionType.DYNAMIC, start);
    body.setMassProperties({ mass: SHELL_MASS });
    body.setLinearDamping(0);
    body.setGravityFactor(gravity / WORLD_GRAVITY);
    body.setLinearVelocity(velocity);
    body.setCollisionCallbackEnabled(true);
    return body;
  }

  /** Only the physics of a frame: nothing is culled or drawn, and no world matrix is computed. */
  step(): void {
    this.scene.getPhysicsEngine()?._step(TICK);
  }

  private add(shape: PhysicsShape, motionType: PhysicsMotionType, position: Vector3, heading = 0): PhysicsBody {
    const node = new TransformNode("", this.scene);
    node.position = position;
    node.rotationQuaternion = Quaternion.RotationYawPitchRoll(heading, 0, 0);
    const body = new PhysicsBody(node, motionType, false, this.scene);
    body.shape = shape;
    return body;
  }
}

function filter(shape: PhysicsShape, layer: number, meets: number): PhysicsShape {
  shape.material = { friction: 0, staticFriction: 0, restitution: 0 };
  shape.filterMembershipMask = layer;
  shape.filterCollideMask = meets;
  return shape;
}
