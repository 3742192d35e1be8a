import { join } from "node:path";
import { ProblemError } from "../../core/errors.ts";
import { findEntry, graderStamp, storeEntry } from "../../host/cache.ts";
import { readSettings } from "../../host/files.ts";
import { hashOf } from "../../host/hash.ts";
import type { Manifest } from "./manifest-schema.ts";

export const MANIFEST = "grade.yaml";

/** False if the folder's `grade.yaml` surely holds no such text, in any case. It is not parsed. */
export function mayMention(folder: string, text: string): boolean {
  const written = readSettings(join(folder, MANIFEST), ProblemError).toLowerCase();
  // Only escapes, quotes and folded lines make YAML spell a text in another way.
  return written.includes(text.toLowerCase()) || written.includes("\\") || /['\s]/.test(text);
}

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
