import type { Quat } from "../../math/quat.ts";
import type { Shape } from "../../math/shape.ts";
import { scale, type Vec3, vec3 } from "../../math/vec3.ts";
import { HULL } from "../../protocol/rules.ts";
import type { Box } from "../../protocol/scene.ts";
import type { SimState } from "../state/state.ts";
import type { Units } from "../state/units.ts";
import type { Havok } from "./havok.ts";
import { type Body, type BodyShape, CollisionLayer, inertiaOf, World } from "./world.ts";

/** Kilograms, for the standard hull. Others are as dense. */
export const HULL_MASS = 30_000;

/** What the hulls' world is made of, as plain data that another thread can be given. `keyframed` is by unit. */
export type HullLayout = Pick<Units, "order" | "ranks" | "shapes"> & {
  keyframed: boolean[];
  barriers: Box[];
  sections: Box[];
};

/** The hulls' bodies, by unit, in whichever thread has them. Havok is much the faster when they are visited in `order`. */
export interface Hulls {
  add(unit: number, position: Vec3, rotation: Quat): void;
  place(unit: number, position: Vec3, rotation: Quat): void;
  remove(unit: number): void;
  removeSection(section: number): void;
  setVelocity(unit: number, velocity: Vec3): void;
  setSpin(unit: number, spin: Vec3): void;
  step(): void;
  /** Waits for a step that is in another thread. Poses can then be read. */
  awaitStep?(): void;
  position(unit: number, out: Vec3): Vec3;
  rotation(unit: number, out: Quat): Quat;
  /** Brings some hulls' velocities and spins from another thread. They can then be read. */
  fetchMotion?(units: Iterable<number>): void;
  velocity(unit: number, out: Vec3): Vec3;
  spin(unit: number, out: Vec3): Vec3;
}

export function hullLayoutOf({ units, cover, settings }: SimState): HullLayout {
  const { order, ranks, shapes } = units;
  const areKeyframed = settings.world.bodies === "keyframed";
  return {
    order,
    ranks,
    shapes,
    keyframed: units.settings.map(({ driver }) => areKeyframed || driver?.kind === "recording"),
    barriers: areKeyframed ? [] : [...cover.solid, ...cover.banks],
    sections: areKeyframed ? [] : cover.sections,
  };
}

function volumeOf({ half: { x, y, z } }: Shape): number {
  return 8 * x * y * z;
}

/**
 * The hulls, in a Havok world with the obstacles. It has no ground and no gravity: the suspension supplies both, which
 * spares Havok a contact for every hull. Keyframed hulls, as those that play a recording are, touch nothing at all.
 */
export class HullBodies implements Hulls {
  private readonly world: World;
  /** By unit. Havok settles contacts in the order of its bodies, so they are made in the order of the units' turns. */
  private readonly bodies: Body[];
  private readonly sections: Body[];

  constructor(havok: Havok, { order, ranks, shapes, keyframed, barriers, sections }: HullLayout) {
    // With no weight to bear, contacts settle as well in one substep as in four.
    const world = new World(havok, { gravity: 0, substeps: 1 });
    this.world = world;
    const addBox = ({ center, size }: Box): Body =>
      world.addStatic(world.prepare(world.box(size), CollisionLayer.scenery, CollisionLayer.hull), center);
    for (const box of barriers) addBox(box);
    this.sections = sections.map(addBox);
    const boxes = { dynamic: new Map<Shape, BodyShape>(), keyframed: new Map<Shape, BodyShape>() };
    const byRank = order.map((unit) => {
      const shape = shapes[unit];
      const made = boxes[keyframed[unit] ? "keyframed" : "dynamic"];
      const touches = keyframed[unit] ? CollisionLayer.none : CollisionLayer.hull | CollisionLayer.scenery;
      const box =
        made.get(shape) ?? world.prepare(world.box(scale(vec3(), shape.half, 2)), CollisionLayer.hull, touches);
      made.set(shape, box);
      if (keyframed[unit]) return world.createKeyframed(box);
      return world.createDynamic(box, HULL_MASS * (volumeOf(shape) / volumeOf(HULL)), inertiaOf(shape.half));
    });
    this.bodies = shapes.map((_, unit) => byRank[ranks[unit]]);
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
    if (section in this.sections) this.world.destroy(this.sections[section]);
  }

  setVelocity(unit: number, velocity: Vec3): void {
    this.world.setVelocity(this.bodies[unit], velocity);
  }

  setSpin(unit: number, spin: Vec3): void {
    this.world.setSpin(this.bodies[unit], spin);
  }

  step(): void {
    this.world.step();
  }

  position(unit: number, out: Vec3): Vec3 {
    return this.world.position(this.bodies[unit], out);
  }

  rotation(unit: number, out: Quat): Quat {
    return this.world.rotation(this.bodies[unit], out);
  }

  velocity(unit: number, out: Vec3): Vec3 {
    return this.world.velocity(this.bodies[unit], out);
  }

  spin(unit: number, out: Vec3): Vec3 {
    return this.world.spin(this.bodies[unit], out);
  }
}
