import { defineConfig } from "vite";

export default defineConfig(({ isSsrBuild }) => ({
  base: "./",
  publicDir: false as const,
  worker: { format: "es" as const },
  // The command carries its libraries, but for the two that load files of their own.
  ssr: isSsrBuild ? { noExternal: true as const, external: ["@babylonjs/havok", "tinypool"] } : {},
  build: isSsrBuild
    ? {
        outDir: "dist/cli",
        rolldownOptions: {
          input: ["src/cli/main.ts", "src/cli/range-worker.ts", "src/cli/bench-worker.ts"],
          output: { chunkFileNames: "[name].js" },
        },
      }
    : { outDir: "dist/site", chunkSizeWarningLimit: 2000 },
}));
