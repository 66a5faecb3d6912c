import { type ModuleKind, moduleFault } from "./fault.ts";

const API_VERSIONS: Record<ModuleKind, number> = { predictor: 1, driver: 1 };
const GIVEN: Record<ModuleKind, string> = { predictor: "a sighting", driver: "a tank" };

/** A module's default export, if this release can run it. */
export function factoryOf<Factory>(
  kind: ModuleKind,
  module: { apiVersion: number; default: Factory },
  name: string,
): Factory {
  const version = API_VERSIONS[kind];
  if (Number(module.apiVersion) > version)
    throw moduleFault(
      name,
      `its apiVersion is ${module.apiVersion}, which is newer than this release runs; update Deflection`,
    );
  if (module.apiVersion !== version)
    throw moduleFault(name, `it needs the line: export const apiVersion = ${version};`);
  if (typeof module.default !== "function")
    throw moduleFault(name, `its default export must be a function that takes ${GIVEN[kind]} and returns a ${kind}`);
  return module.default;
}
