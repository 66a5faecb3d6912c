import createHavok, { type HavokPhysicsWithBindings } from "@babylonjs/havok";
import { TICK } from "../../protocol/rules.ts";

/**
 * The module's own functions, for the calls that are made for every tank and shell. Bodies and worlds are handles, and
 * vectors are addresses of floats. Each costs 50 ns where the typed wrapper, which builds arrays, costs 600.
 */
type DirectCalls = Record<
  `HP_Body_${`${"Get" | "Set"}${"Linear" | "Angular"}Velocity` | "SetQTransform"}`,
  (body: bigint, floats: number) => number
> & {
  HP_Body_SetGravityFactor(body: bigint, factor: number): number;
  HP_World_AddBody(world: bigint, body: bigint, asleep: number): number;
  HP_World_ShapeCastWithCollector(world: bigint, collector: bigint, query: number): number;
  HP_QueryCollector_GetNumHits(collector: bigint, count: number): number;
  HP_QueryCollector_GetShapeCastResult(collector: bigint, hit: number, result: number): number;
  HP_World_RemoveBody(world: bigint, body: bigint): number;
};

export type Havok = HavokPhysicsWithBindings & { direct: DirectCalls };

/** Seconds. Havok takes one semi-implicit Euler substep a tick in the shells' world. */
export const SHELL_STEP: number = TICK;

/** Each run needs an instance of its own: one that has held another world gives other bits. */
export async function instantiateHavok(compiled: WebAssembly.Module): Promise<Havok> {
  return new Promise((resolve, reject) => {
    let direct: DirectCalls;
    createHavok({
      // Naming a file keeps the loader from looking for one beside itself.
      locateFile: (name) => name,
      instantiateWasm(imports, receive) {
        WebAssembly.instantiate(compiled, imports)
          .then((instance) => {
            direct = instance.exports as DirectCalls;
            receive(instance);
          })
          .catch(reject);
        return {};
      },
    }).then((havok) => resolve(Object.assign(havok, { direct })), reject);
  });
}

/** What an instance holds. Its heap never shrinks, so `heapBytes` is also the most that it has needed. */
export function havokUsage(havok: Havok): { heapBytes: number; bodies: number; shapes: number } {
  const [bodies, shapes] = havok.HP_GetStatistics()[1];
  return { heapBytes: havok.HEAPU8.length, bodies, shapes };
}
