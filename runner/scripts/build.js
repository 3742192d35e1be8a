// Bundles the command and the library into runner/dist.
import { createHash } from "node:crypto";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const runner = fileURLToPath(new URL("..", import.meta.url));
const common = {
  absWorkingDir: runner,
  outdir: "dist",
  bundle: true,
  platform: "node",
  format: "esm",
  target: "node20",
  write: false,
  logLevel: "warning",
};

const builds = await Promise.all([
  build({
    ...common,
    entryPoints: { cli: "src/cli/main.ts" },
    splitting: true,
    external: ["esbuild"],
    // The CommonJS packages in the bundle call require.
    banner: {
      js: 'import { createRequire as __require_of } from "node:module"; const require = __require_of(import.meta.url);',
    },
  }),
  // These two stand alone: submissions import the first from inside the sandbox, and threads start from the second.
  build({ ...common, entryPoints: { author: "src/api/index.ts", "script-worker": "src/script/worker.ts" } }),
]);

const stamp = createHash("sha256");
rmSync(`${runner}dist`, { recursive: true, force: true });
mkdirSync(`${runner}dist`);
for (const { path, contents } of builds.flatMap(({ outputFiles }) => outputFiles)) {
  writeFileSync(path, contents);
  stamp.update(contents);
}
writeFileSync(`${runner}dist/stamp`, stamp.digest("hex").slice(0, 16));
