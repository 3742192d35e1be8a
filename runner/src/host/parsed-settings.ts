import { findEntry, graderStamp, storeEntry } from "./cache.ts";
import { type ErrorClass, readSettings } from "./files.ts";
import { hashOf } from "./hash.ts";

/** What `parse` makes of a settings file, which must survive JSON. It is cached: a parser loads slower than we judge. */
export async function readParsed<T>(
  kind: string,
  file: string,
  Fault: ErrorClass,
  parse: (text: string) => Promise<T>,
): Promise<T> {
  const text = readSettings(file, Fault);
  const key = `${kind}-${hashOf(graderStamp(), text)}`;
  const known = findEntry<T>(key);
  if (known) return known.facts;
  const parsed = await parse(text);
  await storeEntry(key, () => parsed);
  return parsed;
}
