import type { Vec3 } from "../../math/vec3.ts";
import type { Box } from "../../protocol/scene.ts";
import type { Terrain } from "../../terrain/terrain.ts";
import { NavMesh } from "./nav-mesh.ts";
import { Navigator, type StandingTanks } from "./navigator.ts";
import { SearchQueue } from "./search-queue.ts";

/** A map's navigation meshes: one for each size of hull, made when it is first needed. */
export class Navigation {
  readonly searches = new SearchQueue();
  private readonly terrain: Terrain;
  private meshes = new Map<string, NavMesh>();

  constructor(
    terrain: Terrain,
    private obstacles: readonly Box[],
  ) {
    // Craters are left out, or a cell would depend on when some tank first reached it.
    this.terrain = { ...terrain, heights: terrain.pristine };
  }

  /** Call this when obstacles are added or removed. Movers find that a route is blocked at their next look ahead. */
  setObstacles(obstacles: readonly Box[]): void {
    this.obstacles = obstacles;
    this.meshes = new Map();
  }

  /** `hull` is the mover's width, height and length, and `rank` its place in the order of turns. */
  createNavigator(hull: Vec3, standing: StandingTanks, rank = 0): Navigator {
    const key = `${hull.x} ${hull.y} ${hull.z}`;
    const meshOf = (): NavMesh => {
      let mesh = this.meshes.get(key);
      if (!mesh) {
        mesh = new NavMesh(this.terrain, this.obstacles, hull);
        this.meshes.set(key, mesh);
      }
      return mesh;
    };
    return new Navigator(meshOf, standing, this.searches, rank);
  }
}
