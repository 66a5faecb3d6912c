import { type Quat, quat } from "../../math/quat.ts";
import type { Shape } from "../../math/shape.ts";
import { scale, type Vec3, vec3 } from "../../math/vec3.ts";
import { HULL } from "../../protocol/rules.ts";
import type { Box } from "../../protocol/scene.ts";
import type { Cover } from "../state/cover.ts";
import { DriveField, type DriveState, readDrive, Unsent } from "../state/drive.ts";
import { setPose } from "../state/motion.ts";
import { isPresent, type Units } from "../state/units.ts";
import type { Havok } from "./havok.ts";
import { type Body, type BodyShape, CollisionLayer, inertiaOf, World } from "./world.ts";

/** Kilograms, for the standard hull. Others are as dense. */
export const HULL_MASS = 30_000;

const vector = vec3();
const rotation = quat();

function volumeOf({ half: { x, y, z } }: Shape): number {
  return 8 * x * y * z;
}

/**
 * The hulls, in a Havok world with the obstacles. It has no ground and no gravity: the suspension supplies both, which
 * spares Havok a contact for every hull. Keyframed hulls, as those that play a recording are, touch nothing at all.
 */
export class HullBodies {
  readonly world: World;
  /** By unit. Havok settles contacts in the order of its bodies, so they are made in the order of the units' turns. */
  private readonly bodies: Body[];
  private readonly sections: Body[];

  constructor(
    havok: Havok,
    private readonly units: Units,
    { solid, banks, sections }: Cover,
    readonly areKeyframed: boolean,
  ) {
    // With no weight to bear, contacts settle as well in one substep as in four.
    const world = new World(havok, { gravity: 0, substeps: 1 });
    this.world = world;
    const addBox = ({ center, size }: Box): Body =>
      world.addStatic(world.prepare(world.box(size), CollisionLayer.scenery, CollisionLayer.hull), center);
    for (const box of areKeyframed ? [] : [...solid, ...banks]) addBox(box);
    this.sections = areKeyframed ? [] : sections.map(addBox);
    const boxes = { dynamic: new Map<Shape, BodyShape>(), keyframed: new Map<Shape, BodyShape>() };
    const byRank = units.order.map((unit) => {
      const shape = units.shapes[unit];
      const isKeyframed = areKeyframed || units.settings[unit].driver?.kind === "recording";
      const made = boxes[isKeyframed ? "keyframed" : "dynamic"];
      const touches = isKeyframed ? CollisionLayer.none : CollisionLayer.hull | CollisionLayer.scenery;
      const box =
        made.get(shape) ?? world.prepare(world.box(scale(vec3(), shape.half, 2)), CollisionLayer.hull, touches);
      made.set(shape, box);
      if (isKeyframed) return world.createKeyframed(box);
      return world.createDynamic(box, HULL_MASS * (volumeOf(shape) / volumeOf(HULL)), inertiaOf(shape.half));
    });
    this.bodies = units.settings.map((_, unit) => byRank[units.ranks[unit]]);
  }

  add(unit: number, position: Vec3, rotation: Quat): void {
    this.world.add(this.bodies[unit], position, rotation);
  }

  place(unit: number, position: Vec3, rotation: Quat): void {
    this.world.place(this.bodies[unit], position, rotation);
  }

  remove(unit: number): void {
    this.world.remove(this.bodies[unit]);
  }

  removeSection(section: number): void {
    if (!this.areKeyframed) this.world.destroy(this.sections[section]);
  }

  /** Tells Havok the velocities and spins that have changed. Here and in `readPoses`, its own order is much the faster. */
  send(drive: DriveState): void {
    const { world, bodies } = this;
    const { unsent } = drive;
    for (const unit of this.units.order) {
      const changes = unsent[unit];
      if (changes === 0) continue;
      if (changes & Unsent.velocity)
        world.setVelocity(bodies[unit], readDrive(drive, unit, DriveField.velocity, vector));
      if (changes & Unsent.spin) world.setSpin(bodies[unit], readDrive(drive, unit, DriveField.spin, vector));
      unsent[unit] = 0;
    }
  }

  readPoses(): void {
    const { world, bodies, units } = this;
    for (const unit of units.order) {
      if (isPresent(units, unit))
        setPose(units, unit, world.position(bodies[unit], vector), world.rotation(bodies[unit], rotation));
    }
  }

  velocity(unit: number, out: Vec3): Vec3 {
    return this.world.velocity(this.bodies[unit], out);
  }

  spin(unit: number, out: Vec3): Vec3 {
    return this.world.spin(this.bodies[unit], out);
  }
}
