import type { Shape } from "../../math/shape.ts";
import { scale, type Vec3, vec3, ZERO } from "../../math/vec3.ts";
import { SHELL } from "../../protocol/rules.ts";
import type { Havok } from "./havok.ts";
import { CollisionLayer, World } from "./world.ts";

/** Bytes into a probe's memory, which holds Havok's `ShapeCastInput`, its `ShapeCastResult`, and a count of hits. */
const Cast = { shape: 0, rotationW: 20, from: 24, to: 36, fraction: 64, struck: 136, hits: 200, size: 208 } as const;

/** A sphere that Havok sweeps through a world's scenery. */
export class Probe {
  /** The body that the last sweep met. */
  struck = 0n;
  private readonly collector: bigint;
  private readonly address: number;

  constructor(
    private readonly world: World,
    readonly radius: number,
    meets: number = CollisionLayer.scenery,
  ) {
    const { havok } = world;
    const [shape] = world.prepare(world.sphere(radius), CollisionLayer.probe, meets);
    [this.collector] = havok.HP_QueryCollector_Create(1)[1];
    this.address = havok._malloc(Cast.size);
    havok.HEAPU8.fill(0, this.address, this.address + Cast.size);
    // A handle is an address, so it fits in the lower of its two words.
    havok.HEAPU32[(this.address + Cast.shape) >> 2] = Number(shape);
    havok.HEAPF32[(this.address + Cast.rotationW) >> 2] = 1;
  }

  /** The fraction of the way at which the sphere first touches something, or −1. */
  sweep(from: Vec3, to: Vec3): number {
    const { world, collector, address } = this;
    const { havok } = world;
    world.write(from, address + Cast.from);
    world.write(to, address + Cast.to);
    havok.direct.HP_World_ShapeCastWithCollector(world.id[0], collector, address);
    havok.direct.HP_QueryCollector_GetNumHits(collector, address + Cast.hits);
    if (havok.HEAPU32[(address + Cast.hits) >> 2] === 0) return -1;
    havok.direct.HP_QueryCollector_GetShapeCastResult(collector, 0, address + Cast.fraction);
    this.struck = BigInt(havok.HEAPU32[(address + Cast.struck) >> 2]);
    return havok.HEAPF32[(address + Cast.fraction) >> 2];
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
