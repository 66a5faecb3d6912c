import { basename } from "node:path";
import { type BuildEnvironmentOptions, defineConfig, type Plugin } from "vite";
import { thirdPartyNotices } from "./src/build/notices.ts";
import { isolate } from "./src/net/isolation.ts";
import { relayPlugin } from "./src/net/relay/vite-plugin.ts";

const SITE: BuildEnvironmentOptions = { outDir: "dist/site", chunkSizeWarningLimit: 2000 };

// Built on its own, so that it shares no chunk with the game and adds nothing to the game's download.
const EXAMPLE: BuildEnvironmentOptions = {
  ...SITE,
  emptyOutDir: false,
  rolldownOptions: { input: "src/examples/tower-defence.html" },
};

/** The command, and the files that it starts by their names. */
const COMMAND_FILES = ["main", "threads/run-worker", "threads/bench-worker", "threads/typescript-hooks"];

const COMMAND: BuildEnvironmentOptions = {
  outDir: "dist/cli",
  rolldownOptions: {
    input: {
      ...Object.fromEntries(COMMAND_FILES.map((name) => [basename(name), `src/cli/${name}.ts`])),
      "havok-worker": "src/runner/havok-worker.ts",
      "scenario-worker": "src/net/relay/scenario-worker.ts",
      // `deflection/sim`, which shares the command's copy of the sim.
      sim: "src/runner/index.ts",
    },
    output: { chunkFileNames: "[name].js" },
  },
};

const notices = thirdPartyNotices();

const isolation: Plugin = {
  name: "isolation",
  configureServer: ({ middlewares }) => void middlewares.use(isolate),
};

export default defineConfig(({ isSsrBuild, mode }) => ({
  base: "./",
  publicDir: false as const,
  // The example's packages are among the site's.
  plugins: mode === "example" ? [] : [notices.collect(), notices.write, relayPlugin(), isolation],
  worker: { format: "es" as const, plugins: () => [notices.collect()] },
  // The example imports the package by name, as its readers will.
  resolve: { tsconfigPaths: true },
  // The command carries its libraries, but for those that need files or paths of their own.
  ssr: isSsrBuild ? { noExternal: true as const, external: ["@babylonjs/havok", "tinypool", "write-file-atomic"] } : {},
  build: isSsrBuild ? COMMAND : mode === "example" ? EXAMPLE : SITE,
}));
