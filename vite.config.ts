import { type BuildEnvironmentOptions, defineConfig } from "vite";
import { thirdPartyNotices } from "./src/build/notices.ts";

const SITE: BuildEnvironmentOptions = { outDir: "dist/site", chunkSizeWarningLimit: 2000 };

// Built on its own, so that it shares no chunk with the game and adds nothing to the game's download.
const EXAMPLE: BuildEnvironmentOptions = {
  ...SITE,
  emptyOutDir: false,
  rolldownOptions: { input: "src/examples/tower-defence.html" },
};

const COMMAND: BuildEnvironmentOptions = {
  outDir: "dist/cli",
  rolldownOptions: {
    input: ["src/cli/main.ts", "src/cli/range-worker.ts", "src/cli/bench-worker.ts"],
    output: { chunkFileNames: "[name].js" },
  },
};

const notices = thirdPartyNotices();

export default defineConfig(({ isSsrBuild, mode }) => ({
  base: "./",
  publicDir: false as const,
  // The example's packages are among the site's.
  plugins: mode === "example" ? [] : [notices.collect(), notices.write],
  worker: { format: "es" as const, plugins: () => [notices.collect()] },
  // The example imports the package by name, as its readers will.
  resolve: { tsconfigPaths: true },
  // The command carries its libraries, but for the two that load files of their own.
  ssr: isSsrBuild ? { noExternal: true as const, external: ["@babylonjs/havok", "tinypool"] } : {},
  build: isSsrBuild ? COMMAND : mode === "example" ? EXAMPLE : SITE,
}));
