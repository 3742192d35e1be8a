// Turns the folders that a toolchain needs into the exact paths that a sandbox may show.
import { lstatSync, readdirSync, readlinkSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { isInside } from "../host/paths.ts";

const MAX_LINKS = 40;

/** The links on the way to `path`, then where it really is. Nothing if it does not exist. */
function trace(path: string, linksLeft = MAX_LINKS): string[] {
  const parts = path.split("/").filter(Boolean);
  let reached = "/";
  try {
    for (const [index, part] of parts.entries()) {
      reached = join(reached, part);
      if (!lstatSync(reached).isSymbolicLink()) continue;
      const rest =
        linksLeft > 0
          ? trace(resolve(dirname(reached), readlinkSync(reached), ...parts.slice(index + 1)), linksLeft - 1)
          : [];
      return rest.length > 0 ? [reached, ...rest] : [];
    }
  } catch {
    return [];
  }
  return [reached];
}

/** A folder that holds a secret is replaced by its other contents: a global install lies under /usr/lib. */
function without(path: string, secrets: readonly string[]): string[] {
  const within = secrets.filter((secret) => secret !== path && isInside(secret, path));
  if (within.length === 0) return [path];
  return readdirSync(path)
    .map((name) => join(path, name))
    .filter((child) => !within.includes(child))
    .flatMap((child) => without(child, within));
}

/** Paths that together show `wanted` but none of the `secrets` (real paths) inside it. None lies in another. */
export function exposedPaths(wanted: readonly string[], secrets: readonly string[]): string[] {
  const paths = [...new Set(wanted.flatMap((path) => trace(path)).flatMap((path) => without(path, secrets)))];
  return paths.filter((path) => !paths.some((other) => other !== path && isInside(path, other)));
}
