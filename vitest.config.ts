import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { "grade/author": fileURLToPath(new URL("runner/src/api/index.ts", import.meta.url)) } },
  test: {
    include: ["runner/test/**/*.test.ts"],
    globalSetup: "runner/test/support/global-setup.ts",
    // Much of the time is spent waiting for programs that sleep.
    maxWorkers: Math.max(3, availableParallelism() - 1),
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
