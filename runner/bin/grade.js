#!/usr/bin/env node

const { existsSync } = require("node:fs");
const { join } = require("node:path");

function whyItCannotStart() {
  const root = join(__dirname, "../..");
  if (!require("node:zlib").crc32)
    return `it needs Node ${require(join(root, "package.json")).engines.node}, and this is ${process.version}`;
  if (!existsSync(join(root, "runner/dist/launch.cjs")))
    return `it is not built, perhaps as npm's scripts are turned off. In ${root}, run: npm ci && npm run build`;
}

try {
  require("../dist/launch.cjs");
} catch (error) {
  process.stderr.write(`error: grade cannot start: ${whyItCannotStart() || error.stack}\n`);
  process.exitCode = 3;
}
