// What lies behind a tool that is not the real one: a script around a compiler, or the stub of macOS.
import { isAbsolute, join } from "node:path";
import { KiB } from "../core/units.ts";
import { readRange } from "../host/data.ts";
import { findExecutable } from "../host/executables.ts";
import { isFile, isFolder, realPath, statOf } from "../host/paths.ts";

export interface Driver {
  /** The compiler that a wrapper ends up running. */
  readonly path?: string;
  /** Where it was told to find headers, libraries and its helpers. */
  readonly folders: readonly string[];
}

const MAX_SCRIPT_BYTES = 64 * KiB;
const MAX_DEPTH = 4;
const PATH_IN_SCRIPT = /(?<sourced>(?:^|\s)(?:\.|source)\s+["']?)?(?<![\w}.)])(?<path>\/[\w./+@-]+)/gm;
const FOLDER_OPTION =
  /(?:^|\s)["']?(?:-isysroot|--sysroot=?|-isystem|-idirafter|-[ILB])["']? ?["']?(\/[^\s"']+)/g;

function scriptAt(path: string): string | undefined {
  try {
    const isScript = readRange({ path }, 0, 2).toString() === "#!";
    return isScript ? readRange({ path }, 0, MAX_SCRIPT_BYTES).toString() : undefined;
  } catch {
    return undefined;
  }
}

function mayBeRun(path: string): boolean {
  return ((statOf(path)?.mode ?? 0) & 0o111) !== 0;
}

export function isScript(path: string): boolean {
  return scriptAt(path) !== undefined;
}

/** The programs that a script names, its interpreter among them, and the files that it sources. Then theirs. */
export function filesRunBy(script: string, depth: number = MAX_DEPTH): string[] {
  const named = [...(scriptAt(script) ?? "").matchAll(PATH_IN_SCRIPT)].flatMap(({ groups = {} }) =>
    isFile(groups.path) && (groups.sourced || mayBeRun(groups.path)) ? groups.path : [],
  );
  return [...new Set(named)].flatMap((path) => [path, ...(depth > 0 ? filesRunBy(path, depth - 1) : [])]);
}

/** Reads what GCC or clang says, given -###, of the commands that it would run. */
export function driverIn(plan: string): Driver {
  const gcc = /^COLLECT_GCC=(.+)/m.exec(plan)?.[1];
  const clang = /^ "(\/[^"]+)" "-cc1"/m.exec(plan)?.[1];
  const installed = /^InstalledDir: (\/.+)/m.exec(plan)?.[1];
  const names = [gcc, clang, installed && join(installed, "clang")].flatMap((name) => name ?? []);
  const path = findExecutable(names);
  const commands = plan.split("\n").filter((line) => line.startsWith(" "));
  const folders = [...commands.join("\n").matchAll(FOLDER_OPTION)].map(([, folder]) => folder);
  return {
    path,
    folders: [...new Set(folders.filter((name) => isAbsolute(name) && isFolder(name)).map(realPath))],
  };
}
