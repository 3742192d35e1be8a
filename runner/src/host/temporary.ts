// Temporary files. Each has an owner, and a name that tells which process made it, so that what a killed
// process leaves behind can be recognised and cleared.
import { lstatSync, mkdtempSync, readdirSync, readlinkSync, rmSync } from "node:fs";
import { hostname, tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { crc32 } from "node:zlib";
import { once } from "../core/async.ts";
import { causeOf, errorCode, JudgeError } from "../core/errors.ts";
import type { Scope } from "../core/scope.ts";
import { isFolder } from "./paths.ts";

/** Empty on a system that has none, or does not show it. */
function pidNamespace(): string {
  try {
    return readlinkSync("/proc/self/ns/pid");
  } catch {
    return "";
  }
}

/** Process ids mean something only on one machine, and in one container. */
const machineTag = once((): string => `grade-${crc32(hostname() + pidNamespace()).toString(36)}`);

let serial = 0;

/** A name that no other process or call will choose. */
export function uniqueName(): string {
  return `${machineTag()}-${process.pid}-${Date.now().toString(36)}${serial++}`;
}

/** Removes a file or folder if it can. What cannot be removed is left: no verdict depends on it. */
export function remove(path: string): void {
  try {
    // The first call of rmSync loads a module, and often there is nothing to remove.
    if (lstatSync(path, { throwIfNoEntry: false })) rmSync(path, { recursive: true, force: true });
  } catch {}
}

function hasEnded(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return false;
  } catch (error) {
    return errorCode(error) === "ESRCH";
  }
}

/** Removes from `folder` the temporary files of graders that were killed. */
export function clearAbandoned(folder: string = tmpdir()): void {
  const tag = `${machineTag()}-`;
  try {
    for (const name of readdirSync(folder).filter((name) => name.includes(tag))) {
      const pid = new RegExp(String.raw`(?:^|\.)${tag}(\d+)-\w+$`).exec(name)?.[1];
      if (pid && hasEnded(Number(pid))) remove(join(folder, name));
    }
  } catch {
    // A folder that cannot be listed holds nothing that we could remove.
  }
}

/** A signal ends the process without unwinding its scopes. */
const removedAtExit = once((): Set<string> => {
  const paths = new Set<string>();
  process.once("exit", () => paths.forEach(remove));
  return paths;
});

let ownFolder = "";

/** This process's own temporary folder. It is made again if a cleaner has taken it. */
export function temporaryFolder(): string {
  if (isFolder(ownFolder)) return ownFolder;
  try {
    ownFolder = mkdtempSync(join(tmpdir(), uniqueName()));
  } catch (error) {
    throw new JudgeError(
      `cannot make a folder in ${tmpdir()}: ${causeOf(error)}; set TMPDIR to another place`,
    );
  }
  removedAtExit().add(ownFolder);
  return ownFolder;
}

/** A path at which nothing exists yet. Whatever is put there goes with `scope`. */
export function temporaryPath(scope: Scope): string {
  const path = join(temporaryFolder(), uniqueName());
  scope.defer(() => remove(path));
  return path;
}

/** A hidden name beside `target`, from which a rename can replace it. */
export function hiddenBeside(target: string): string {
  return join(dirname(target), `.${basename(target).slice(0, 48)}.${uniqueName()}`);
}

/** Like `temporaryPath`, for what takes long to write and is then renamed to `target`. */
export function draftOf(target: string, scope: Scope): string {
  const path = hiddenBeside(target);
  clearAbandoned(dirname(target));
  removedAtExit().add(path);
  scope.defer(() => {
    remove(path);
    removedAtExit().delete(path);
  });
  return path;
}
