// npm runs this after an install and before packing. It builds, and works round `npm install -g <git URL>`,
// in which npm sets up its temporary clone globally too: the clone gets no dependencies, and the global
// package becomes a link to it, which dangles once the clone is deleted.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, lstatSync, mkdirSync, realpathSync, unlinkSync } from "node:fs";
import { basename, join } from "node:path";

const {
  npm_config_global_prefix: prefix = "",
  npm_execpath: npm,
  _PACOTE_NO_PREPARE_: isSettingUp,
} = process.env;
const installed = join(prefix, "lib/node_modules/grade");
const isLinkedClone =
  basename(process.cwd()).startsWith("git-clone") &&
  lstatSync(installed, { throwIfNoEntry: false })?.isSymbolicLink() &&
  realpathSync(installed) === process.cwd();

if (isLinkedClone) {
  // npm runs this again to pack the clone, when it no longer needs the link.
  if (isSettingUp) process.exit(0);
  unlinkSync(installed);
  mkdirSync(installed);
}
if (!existsSync("node_modules/esbuild")) {
  const options = [
    "--global=false",
    "--location=project",
    "--include=dev",
    "--ignore-scripts",
    "--prefer-offline",
  ];
  execFileSync(process.execPath, [npm, "ci", ...options], { stdio: "inherit" });
}
if (isLinkedClone) {
  // npm may have unpacked our one dependency already, into the folder that the link then replaced.
  for (const name of ["node_modules/esbuild", "node_modules/@esbuild"])
    cpSync(name, join(installed, name), { recursive: true });
}
await import("./build.js");
