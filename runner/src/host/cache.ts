// The cache holds entries: folders named for a hash of all that went into them. An entry is built aside,
// sealed with the fingerprints of its files, and renamed into place, so a reader finds a whole one or none.
import {
  accessSync,
  constants,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { once } from "../core/async.ts";
import { causeOf, errorCode, JudgeError } from "../core/errors.ts";
import { GiB, MiB, parseSize } from "../core/units.ts";
import { configuredCacheFolder } from "./cache-location.ts";
import { remove, temporaryFolder, uniqueSuffix } from "./files.ts";
import { hashData } from "./hash.ts";
import { DIST, realPath, statOf } from "./paths.ts";

export interface CacheEntry<T> {
  readonly folder: string;
  /** What the entry's builder returned. */
  readonly facts: T;
}

interface Seal<T> {
  readonly facts: T;
  readonly bytes: number;
  readonly fingerprints: Readonly<Record<string, string>>;
}

const SEAL = ".seal.json";
const DEFAULT_CAP_BYTES = 2 * GiB;
const MAX_HASHED_BYTES = 16 * MiB;
/** Another grader may still be running what it fetched this recently. */
const IN_USE_MS = 10 * 60_000;
/** Trimming reads every seal, so it waits until this share of the cap has been added. */
const TRIM_EVERY = 1 / 16;

/** Where entries go. A cache that cannot be written costs time, never a verdict: a temporary one stands in. */
export const cacheFolder: () => string = once(() => {
  const folder = join(configuredCacheFolder(), "entries");
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    accessSync(folder, constants.W_OK);
    return realPath(folder);
  } catch {
    return realPath(temporaryFolder());
  }
});

export function isCacheTemporary(): boolean {
  return cacheFolder() !== realPath(join(configuredCacheFolder(), "entries"));
}

/** Differs between builds of the grader. It belongs in the key of whatever the grader's own code works out. */
export const graderStamp: () => string = once(() => readFileSync(join(DIST, "stamp"), "utf8"));

function fingerprint(path: string): string {
  const { size, mode, mtimeMs } = statSync(path);
  return `${size}:${mode & 0o700}:${size <= MAX_HASHED_BYTES ? hashData({ path }) : mtimeMs}`;
}

function readSeal<T>(folder: string): Seal<T> | undefined {
  try {
    return JSON.parse(readFileSync(join(folder, SEAL), "utf8"));
  } catch {
    return undefined;
  }
}

function seal<T>(folder: string, facts: T): number {
  const fingerprints: Record<string, string> = {};
  let bytes = 0;
  for (const name of readdirSync(folder, { recursive: true, encoding: "utf8" })) {
    const about = statOf(join(folder, name));
    if (!about?.isFile()) continue;
    fingerprints[name] = fingerprint(join(folder, name));
    bytes += about.size;
  }
  writeFileSync(join(folder, SEAL), JSON.stringify({ facts, bytes, fingerprints } satisfies Seal<T>));
  return bytes;
}

/** The entry, if it is there and undamaged. */
export function findEntry<T>(key: string): CacheEntry<T> | undefined {
  const folder = join(cacheFolder(), key);
  const found = readSeal<T>(folder);
  if (!found) return undefined;
  try {
    for (const [name, expected] of Object.entries(found.fingerprints)) {
      if (fingerprint(join(folder, name)) !== expected) return undefined;
    }
    utimesSync(folder, new Date(), new Date());
    return { folder, facts: found.facts };
  } catch {
    return undefined;
  }
}

/** Renamed away first, so that nobody finds half an entry. */
export function dropEntry(key: string): void {
  const aside = join(cacheFolder(), `dropped-${uniqueSuffix()}`);
  try {
    renameSync(join(cacheFolder(), key), aside);
  } catch {}
  remove(aside);
}

function tryRename(from: string, to: string): boolean {
  try {
    renameSync(from, to);
    return true;
  } catch (error) {
    if (["ENOTEMPTY", "EEXIST", "ENOTDIR"].includes(errorCode(error) ?? "")) return false;
    throw error;
  }
}

/** Has `fill` write the entry's files. If another grader gets there first, its entry is the one returned. */
export async function storeEntry<T>(
  key: string,
  fill: (folder: string) => T | Promise<T>,
): Promise<CacheEntry<T>> {
  const folder = join(cacheFolder(), key);
  const draft = join(cacheFolder(), `draft-${uniqueSuffix()}`);
  try {
    mkdirSync(draft, { recursive: true });
    const facts = await fill(draft);
    noteGrowth(seal(draft, facts));
    while (!tryRename(draft, folder)) {
      const theirs = findEntry<T>(key);
      if (theirs) return theirs;
      dropEntry(key);
    }
    return { folder, facts };
  } catch (error) {
    if (!errorCode(error)) throw error;
    throw new JudgeError(
      `cannot write to ${cacheFolder()}: ${causeOf(error)}; mend that, or set GRADE_CACHE_DIR`,
    );
  } finally {
    remove(draft);
  }
}

export async function cachedEntry<T>(
  key: string,
  fill: (folder: string) => T | Promise<T>,
): Promise<CacheEntry<T>> {
  return findEntry<T>(key) ?? storeEntry(key, fill);
}

function capBytes(): number {
  return parseSize(process.env.GRADE_CACHE_LIMIT ?? "") ?? DEFAULT_CAP_BYTES;
}

/** Trims by chance, in proportion to what was added, so that many short processes need no shared counter. */
function noteGrowth(bytes: number): void {
  if (Math.random() * capBytes() * TRIM_EVERY < bytes) trimCache();
}

/** Drops the least recently used entries until the rest fit the cap, and whatever a killed grader left. */
function trimCache(): void {
  const entries = readdirSync(cacheFolder()).map((key) => ({
    key,
    usedAt: statOf(join(cacheFolder(), key))?.mtimeMs ?? 0,
    bytes: readSeal(join(cacheFolder(), key))?.bytes,
  }));
  let total = 0;
  for (const { key, usedAt, bytes } of entries.sort((a, b) => b.usedAt - a.usedAt)) {
    total += bytes ?? 0;
    if ((bytes === undefined || total > capBytes()) && Date.now() - usedAt > IN_USE_MS) dropEntry(key);
  }
}
