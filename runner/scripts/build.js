// Bundles the command and the library into runner/dist.
import { createHash } from "node:crypto";
import { copyFileSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { execa } from "execa";
import { bundleName, licencesOf, setApart } from "./packages.js";

const runner = fileURLToPath(new URL("..", import.meta.url));
const apart = new Set();
const common = {
  absWorkingDir: runner,
  outdir: "dist",
  bundle: true,
  platform: "node",
  target: "node20",
  // It finds its own executable beside itself.
  external: ["esbuild"],
  plugins: [setApart(apart)],
  metafile: true,
  write: false,
  logLevel: "warning",
};
// Node starts a script sooner than a module.
const script = { ...common, format: "cjs", outExtension: { ".js": ".cjs" } };
const OWN_URL = '"use strict"; const __url = require("node:url").pathToFileURL(__filename).href;';
const OWN_REQUIRE =
  'import { createRequire as __requireOf } from "node:module"; const require = __requireOf(import.meta.url);';
const compact = { minifyWhitespace: true, lineLimit: 200, legalComments: "none" };
const bundled = {
  ...script,
  ...compact,
  supported: { "dynamic-import": false },
  define: { "import.meta.url": "__url" },
};
const module = { ...common, format: "esm" };

const builds = await Promise.all([
  build({ ...script, entryPoints: { "script-worker": "src/script/worker.ts" } }),
  build({
    ...bundled,
    entryPoints: { launch: "src/cli/launch.ts", precompile: "src/program/precompile.ts" },
    banner: { js: OWN_URL },
  }),
  // A function for launch.ts to call. Each part of it is set up only when it is first imported.
  build({
    ...bundled,
    entryPoints: { cli: "src/cli/main.ts" },
    banner: { js: `(function (require, __filename) { ${OWN_URL}` },
    footer: { js: "})" },
  }),
  build({ ...module, entryPoints: { author: "src/api/index.ts" } }),
  build({ ...module, ...compact, entryPoints: { index: "src/index.ts" }, banner: { js: OWN_REQUIRE } }),
]);
for (const specifier of apart) {
  const stdin = { contents: `module.exports = require("${specifier}");`, resolveDir: runner };
  const outfile = `dist/${bundleName(specifier)}.cjs`;
  // BullMQ and we must share one Redis client.
  const plugins = [setApart(apart, (path) => specifier === "bullmq" && path === "ioredis")];
  builds.push(await build({ ...script, ...compact, stdin, outdir: undefined, outfile, plugins }));
}

const stamp = createHash("sha256");
rmSync(`${runner}dist`, { recursive: true, force: true });
mkdirSync(`${runner}dist`);
for (const { path, text } of builds.flatMap(({ outputFiles }) => outputFiles)) {
  // Pure ASCII is read several times faster, and esbuild leaves regular expressions as they are.
  const contents = text.replace(
    /[^\0-\x7f]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  writeFileSync(path, contents);
  stamp.update(contents);
}
for (const name of ["Temml-Local.css", "Temml.woff2"])
  copyFileSync(createRequire(import.meta.url).resolve(`temml/dist/${name}`), `${runner}dist/${name}`);
writeFileSync(`${runner}dist/LICENSES.txt`, licencesOf(builds, runner));
writeFileSync(`${runner}dist/stamp`, stamp.digest("hex").slice(0, 16));

await execa("tsc", ["-p", "tsconfig.types.json"], { cwd: runner, preferLocal: true, stdio: "inherit" });
