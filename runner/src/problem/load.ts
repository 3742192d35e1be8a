import { resolve } from "node:path";
import { UsageError } from "../core/errors.ts";
import { printable } from "../core/text.ts";
import { isFolder } from "../host/paths.ts";
import type { Format } from "./formats/format.ts";
import { native } from "./formats/native.ts";
import { PackageFolder } from "./formats/package-folder.ts";
import { loadPlain } from "./formats/plain.ts";
import type { Problem } from "./problem.ts";

/** The first that recognises a folder loads it. */
const FORMATS: readonly Format[] = [native];

export async function loadProblemAt(path: string): Promise<Problem> {
  const folder = resolve(path);
  if (!isFolder(folder)) throw new UsageError(`${printable(path)} is not a problem folder`);
  return (
    FORMATS.find((format) => format.recognises(folder))?.load(new PackageFolder(folder, undefined, "/")) ??
    loadPlain(folder)
  );
}
