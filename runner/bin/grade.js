#!/usr/bin/env node

const { existsSync } = require("node:fs");
const { dirname } = require("node:path");

const root = dirname(dirname(__dirname));
const launcher = `${root}/runner/dist/launch.cjs`;

function refuse(reason) {
  process.stderr.write(`error: grade cannot start: ${reason}\n`);
  process.exitCode = 3;
}

// Code is loaded as it is needed, so an old Node would otherwise fail only in the middle of some work.
if (!require("node:zlib").crc32) {
  refuse(`it needs Node ${require("../../package.json").engines.node}, and this is ${process.version}`);
} else if (!existsSync(launcher)) {
  refuse(
    `it is not built, perhaps as npm's scripts are turned off. In ${root}, run: npm ci && npm run build`,
  );
} else {
  try {
    require(launcher);
  } catch (error) {
    refuse(error.stack);
  }
}
