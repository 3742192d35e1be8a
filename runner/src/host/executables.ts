import { closeSync, openSync } from "node:fs";
import { basename, delimiter, isAbsolute, join } from "node:path";
import { causeOf, JudgeError } from "../core/errors.ts";
import { Scope } from "../core/scope.ts";
import { realPath, statOf } from "./paths.ts";

function isExecutable(path: string): boolean {
  const about = statOf(path);
  // ccache stands in for compilers, but its own cache is out of the sandbox's reach.
  return about?.isFile() === true && (about.mode & 0o111) !== 0 && basename(realPath(path)) !== "ccache";
}

function placesOf(names: readonly string[]): string[] {
  // A relative entry could be a folder of submissions.
  const folders = (process.env.PATH ?? "").split(delimiter).filter(isAbsolute);
  return names.flatMap((name) => (isAbsolute(name) ? [name] : folders.map((folder) => join(folder, name))));
}

/** The first of `names` that is an executable's absolute path, or is found on PATH. */
export function findExecutable(names: readonly string[]): string | undefined {
  return placesOf(names).find(isExecutable);
}

/** All that `findExecutable` chooses from, in its order, and each file once. */
export function findExecutables(names: readonly string[]): string[] {
  const found = placesOf(names).filter(isExecutable);
  const files = found.map((path) => realPath(path));
  return found.filter((_, index) => files.indexOf(files[index]) === index);
}

/** A new process takes a pair of descriptors for each stream, and one pair more. */
const DESCRIPTORS_TO_SPAWN = 10;

/** Call it before execa, which has no way to fail cleanly for want of descriptors. */
export function requireSpareDescriptors(): void {
  using scope = new Scope();
  try {
    for (let count = 0; count < DESCRIPTORS_TO_SPAWN; count++) {
      const fd = openSync("/dev/null", "r");
      scope.defer(() => closeSync(fd));
    }
  } catch (error) {
    throw new JudgeError(`cannot start a program: ${causeOf(error)}, or use fewer --jobs`);
  }
}
