import { basename, delimiter, isAbsolute, join } from "node:path";
import { realPath, statOf } from "./paths.ts";

function isExecutable(path: string): boolean {
  const about = statOf(path);
  // ccache stands in for compilers, but its own cache is out of the sandbox's reach.
  return about?.isFile() === true && (about.mode & 0o111) !== 0 && basename(realPath(path)) !== "ccache";
}

/** The first of `names` that is an executable's absolute path, or is found on PATH. */
export function findExecutable(names: readonly string[]): string | undefined {
  // A relative entry could be a folder of submissions.
  const folders = (process.env.PATH ?? "").split(delimiter).filter(isAbsolute);
  return names
    .flatMap((name) => (isAbsolute(name) ? [name] : folders.map((folder) => join(folder, name))))
    .find(isExecutable);
}
