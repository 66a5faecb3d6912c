import swc from "@swc/core";

// TypeScript 7 has no parser to call from JavaScript, so swc reads the imports. dependency-cruiser has no setting to
// tell it that a .tsx file holds JSX.
const { parseFileSync } = swc;
swc.parseFileSync = (file, options) => parseFileSync(file, { ...options, tsx: file.endsWith(".tsx") });

const LIBRARY = ["math", "ballistics", "tracking", "gunner"];
const SHARED = [...LIBRARY, "terrain", "protocol"];
const HEADLESS = [...SHARED, "sim", "io", "scenario", "recording", "runner", "replay", "game", "net", "bench"];

/** The folders of `src` that each may import from, besides itself. */
const LAYERS = {
  ...Object.fromEntries(HEADLESS.map((layer, index) => [layer, HEADLESS.slice(0, index)])),
  babylon: LIBRARY,
  view: SHARED,
  ui: SHARED,
  app: [...HEADLESS, "view", "ui"],
  cli: [...HEADLESS, "view", "ui", "app"],
};

const TESTS = "\\.test\\.ts$|/testing/";
/** A package by its name, whether or not the import resolves: Vite's `?url` and our own package do not. */
const named = (name) => `(^|node_modules/)${name}(/|$)`;
const inside = (...paths) => `^src/(${paths.join("|")})(/|$)`;
const rule = (name, from, to) => ({ name, severity: "error", from, to });
const only = (name, paths, path) => rule(name, { path: "^src/", pathNot: [inside(...paths), TESTS] }, { path });

export default {
  forbidden: [
    rule("no-cycles", {}, { circular: true }),
    ...Object.entries(LAYERS).map(([layer, below]) =>
      rule(
        `layer-${layer}`,
        { path: inside(layer), pathNot: TESTS },
        { path: "^src/", pathNot: inside(layer, ...below) },
      ),
    ),
    rule(
      "folder-has-a-layer",
      { path: "^src/", pathNot: [inside(...Object.keys(LAYERS), "examples", "e2e", "build"), TESTS] },
      {},
    ),
    rule(
      "no-screen-imports-another",
      { path: "^src/app/screens/([^/]+)/", pathNot: TESTS },
      { path: "^src/app/screens/", pathNot: "^src/app/screens/$1/" },
    ),
    only("only-the-router-imports-screens", ["app/app.tsx", "app/screens"], "^src/app/screens/"),
    rule("library-has-no-packages", { path: inside(...LIBRARY), pathNot: TESTS }, { pathNot: "^src/" }),
    rule(
      "babylon-has-one-package",
      { path: inside("babylon"), pathNot: TESTS },
      { pathNot: ["^src/", named("@babylonjs/core")] },
    ),
    rule("examples-import-by-name", { path: inside("examples") }, { path: "^src/", pathNot: inside("examples") }),
    only("who-imports-by-name", ["examples"], "^dist/|^deflection(/|$)"),
    only("who-runs-the-relay", ["net/relay", "bench/relay", "cli"], `^src/net/relay/|${named("ws")}`),
    only("who-knows-babylon", ["view", "babylon", "examples", "bench/scale/baseline"], named("@babylonjs/core")),
    only(
      "who-knows-havok",
      ["sim/physics", "app/workers/havok.ts", "examples", "bench/scale/baseline"],
      named("@babylonjs/havok"),
    ),
  ],
  options: {
    parser: "swc",
    doNotFollow: { path: "node_modules|^dist/" },
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "types", "default"] },
  },
};
