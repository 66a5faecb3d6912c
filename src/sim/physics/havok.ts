import createHavok, { type HavokPhysicsWithBindings } from "@babylonjs/havok";
import { TICK } from "../../protocol/rules.ts";

export type Havok = HavokPhysicsWithBindings;

/** Seconds. Havok takes four semi-implicit Euler substeps in each step. */
export const HAVOK_SUBSTEP: number = TICK / 4;

/** Each run needs an instance of its own: one that has held another world gives other bits. */
export async function instantiateHavok(compiled: WebAssembly.Module): Promise<Havok> {
  return new Promise((resolve, reject) => {
    createHavok({
      // Naming a file keeps the loader from looking for one beside itself.
      locateFile: (name) => name,
      instantiateWasm(imports, receive) {
        WebAssembly.instantiate(compiled, imports).then(receive).catch(reject);
        return {};
      },
    }).then(resolve, reject);
  });
}
