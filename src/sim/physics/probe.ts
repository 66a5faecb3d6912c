import type { HP_CollectorId, HP_ShapeId } from "@babylonjs/havok";
import type { Shape } from "../../math/shape.ts";
import { scale, type Vec3, vec3, ZERO } from "../../math/vec3.ts";
import { SHELL } from "../../protocol/rules.ts";
import type { Havok } from "./havok.ts";
import { CollisionLayer, tuple, UPRIGHT, World } from "./world.ts";

/** A sphere that Havok sweeps through a world's scenery. */
export class Probe {
  /** The body that the last sweep met. */
  struck = 0n;
  private readonly shape: HP_ShapeId;
  private readonly collector: HP_CollectorId;

  constructor(
    private readonly world: World,
    readonly radius: number,
    meets: number = CollisionLayer.scenery,
  ) {
    this.shape = world.prepare(world.sphere(radius), CollisionLayer.probe, meets);
    this.collector = world.havok.HP_QueryCollector_Create(1)[1];
  }

  /** The fraction of the way at which the sphere first touches something, or −1. */
  sweep(from: Vec3, to: Vec3): number {
    const { havok, id } = this.world;
    havok.HP_World_ShapeCastWithCollector(id, this.collector, [
      this.shape,
      UPRIGHT,
      tuple(from),
      tuple(to),
      false,
      [0n],
    ]);
    if (havok.HP_QueryCollector_GetNumHits(this.collector)[1] === 0) return -1;
    const [fraction, , onBody] = havok.HP_QueryCollector_GetShapeCastResult(this.collector, 0)[1];
    this.struck = onBody[0][0];
    return fraction;
  }
}

/**
 * For each size of hull, a probe that sweeps a shell past one that stands at the origin of a world of its own. A path
 * given in a unit's frame is so judged against that unit alone, with its motion taken out, and as finely at the map's
 * edge as at its centre.
 */
export class HullProbes {
  private readonly probes = new Map<Shape, Probe>();

  constructor(private readonly havok: Havok) {}

  of(shape: Shape): Probe {
    return this.probes.get(shape) ?? this.create(shape);
  }

  private create(shape: Shape): Probe {
    const world = new World(this.havok);
    const solid = shape.isSphere ? world.sphere(shape.radius) : world.box(scale(vec3(), shape.half, 2));
    world.addStatic(world.prepare(solid, CollisionLayer.scenery, CollisionLayer.probe), ZERO);
    world.step();
    const probe = new Probe(world, SHELL.radius);
    this.probes.set(shape, probe);
    return probe;
  }
}
