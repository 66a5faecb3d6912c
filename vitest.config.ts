import { defineConfig } from "vitest/config";

/**
 * Vite makes each imported name a getter, which slows the sim. So it runs only the tests themselves, and the folders
 * that need it for styles or `import.meta.glob`.
 */
const RUN_BY_NODE = /\/src\/(?!app\/|ui\/|game\/campaign\/)(?!.*\/src\/).*(?<!\.test)\.ts$/;

export default defineConfig({
  test: {
    // Time limits only catch hangs: no test judges speed.
    testTimeout: 300_000,
    hookTimeout: 600_000,
    tags: [{ name: "slow", description: "Left out of `npm run test:quick`." }],
    projects: [
      {
        extends: true,
        test: {
          name: "unit",
          include: ["src/**/*.test.ts"],
          exclude: ["src/e2e/**"],
          maxWorkers: "100%",
          // Files share a process, so that modules are loaded, and Havok and the hot loops compiled, only once.
          isolate: false,
          execArgv: ["--import", "tsx", "--max-semi-space-size=64"],
          server: { deps: { external: [RUN_BY_NODE] } },
        },
      },
      {
        extends: true,
        test: {
          name: "e2e",
          include: ["src/e2e/**/*.test.ts"],
          globalSetup: "src/e2e/testing/setup.ts",
          // A test waits for part of its time, so three fill two cores. Not isolated, each loads Playwright once.
          maxWorkers: 3,
          isolate: false,
          testTimeout: 900_000,
          // Real input lands on no set tick. The report marks a test that needed its second try: find out why.
          retry: 1,
          sequence: { groupOrder: 1 },
        },
      },
    ],
  },
});
