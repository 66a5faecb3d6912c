import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    // Time limits only catch hangs: no test judges speed.
    testTimeout: 300_000,
    hookTimeout: 600_000,
    projects: [
      {
        extends: true,
        test: { name: "unit", include: ["src/**/*.test.ts"], exclude: ["src/e2e/**"], maxWorkers: "100%" },
      },
      {
        extends: true,
        test: {
          name: "e2e",
          include: ["src/e2e/**/*.test.ts"],
          globalSetup: "src/e2e/testing/setup.ts",
          // Software rendering takes every core, so these run last and one at a time.
          fileParallelism: false,
          testTimeout: 900_000,
          sequence: { groupOrder: 1 },
        },
      },
    ],
  },
});
