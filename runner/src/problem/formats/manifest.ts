import { join } from "node:path";
import { ProblemError } from "../../core/errors.ts";
import { findEntry, graderStamp, storeEntry } from "../../host/cache.ts";
import { readSettings } from "../../host/files.ts";
import { hashOf } from "../../host/hash.ts";
import { isFile } from "../../host/paths.ts";
import type { Format } from "./format.ts";
import type { Manifest } from "./manifest-schema.ts";

export const MANIFEST = "grade.yaml";

export const native: Format = {
  recognises: (folder) => isFile(join(folder, MANIFEST)),
  load: async (pack) => (await import("./native.ts")).loadNative(pack),
};

/** A folder's validated `grade.yaml`. It is cached, because loading the parser takes longer than judging. */
export async function readManifest(folder: string): Promise<Manifest> {
  const file = join(folder, MANIFEST);
  const text = readSettings(file, ProblemError);
  const key = `manifest-${hashOf(graderStamp(), text)}`;
  const known = findEntry<Manifest>(key);
  if (known) return known.facts;
  const manifest = (await import("./manifest-schema.ts")).parseManifest(text, file);
  await storeEntry(key, () => manifest);
  return manifest;
}
