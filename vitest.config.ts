import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { "grade/author": fileURLToPath(new URL("runner/src/api/index.ts", import.meta.url)) } },
  test: {
    include: ["runner/test/**/*.test.ts"],
    globalSetup: "runner/test/support/global-setup.ts",
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
