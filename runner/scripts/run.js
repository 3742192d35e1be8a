// Runs a TypeScript file of this project, which Node 20 cannot do by itself: node run.js FILE [ARGUMENT...]
import { rmSync } from "node:fs";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build } from "esbuild";

// Not in dist, which may be copied or rebuilt meanwhile.
const outfile = fileURLToPath(new URL(`../.bundles/${process.pid}.js`, import.meta.url));
const entryPoints = process.argv.splice(2, 1);
await build({
  entryPoints,
  outfile,
  bundle: true,
  platform: "node",
  target: "node20",
  format: "esm",
  packages: "external",
});
process.once("exit", () => rmSync(outfile, { force: true }));
await import(pathToFileURL(outfile).href);
