import { quat } from "../../math/quat.ts";
import { scale, vec3 } from "../../math/vec3.ts";
import { DEBRIS_FRICTION } from "../cover/fragments.ts";
import type { Debris } from "../state/cover.ts";
import { positionOf, rotationOf, velocityOf } from "../state/motion.ts";
import type { Units } from "../state/units.ts";
import { type Body, CollisionLayer, inertiaOf, type World } from "./world.ts";

/** kg/m³. */
const DENSITY = 1500;

const vector = vec3();
const rotation = quat();

/**
 * Debris, in the scenery's world, which is stepped only while there is some. It bounces off stand-ins for the hulls
 * nearby, and neither pushes a hull nor stops a shell.
 */
export class DebrisBodies {
  /** By the debris's id, and by unit. */
  private readonly bodies = new Map<number, Body>();
  private readonly standIns = new Map<number, Body>();

  constructor(
    private readonly world: World,
    private readonly units: Units,
  ) {}

  add({ id, size, position, rotation, velocity, spin }: Debris): void {
    const { world } = this;
    const touches = CollisionLayer.scenery | CollisionLayer.breakable | CollisionLayer.debris | CollisionLayer.hull;
    const shape = world.prepare(world.box(size), CollisionLayer.debris, touches, DEBRIS_FRICTION);
    const body = world.createDynamic(shape, DENSITY * size.x * size.y * size.z, inertiaOf(scale(vector, size, 0.5)));
    world.add(body, position, rotation);
    world.setVelocity(body, velocity);
    world.setSpin(body, spin);
    this.bodies.set(id, body);
  }

  remove({ id }: Debris): void {
    this.world.destroy(this.bodies.get(id) as Body);
    this.bodies.delete(id);
  }

  /** Moves the debris on by a tick, among the hulls of the units that are `near`. */
  step(debris: Debris[], near: number[]): void {
    const { world, bodies } = this;
    this.placeStandIns(near);
    world.step();
    for (const piece of debris) {
      const body = bodies.get(piece.id) as Body;
      world.position(body, piece.position);
      world.rotation(body, piece.rotation);
      world.velocity(body, piece.velocity);
      world.spin(body, piece.spin);
    }
  }

  private placeStandIns(near: number[]): void {
    const { world, units, standIns } = this;
    for (const [unit, body] of standIns) {
      if (near.includes(unit)) continue;
      world.destroy(body);
      standIns.delete(unit);
    }
    for (const unit of near) {
      const body = standIns.get(unit) ?? this.createStandIn(unit);
      world.place(body, positionOf(units, unit, vector, "before"), rotationOf(units, unit, rotation));
      world.setVelocity(body, velocityOf(units, unit, vector));
    }
  }

  private createStandIn(unit: number): Body {
    const { world, units } = this;
    const box = world.box(scale(vector, units.shapes[unit].half, 2));
    const body = world.createKeyframed(world.prepare(box, CollisionLayer.hull, CollisionLayer.debris));
    world.add(body, positionOf(units, unit, vector));
    this.standIns.set(unit, body);
    return body;
  }
}
