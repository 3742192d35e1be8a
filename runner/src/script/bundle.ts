import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { BuildFailure } from "esbuild";
import { causeOf, ProblemError } from "../core/errors.ts";
import { dropEntry, findEntry, graderStamp, storeEntry } from "../host/cache.ts";
import { hashData, hashOf } from "../host/hash.ts";
import { DIST, displayPath, isFile } from "../host/paths.ts";

/** A TypeScript file with all that it imports, as one JavaScript file in the cache. */
export interface Bundle {
  readonly source: string;
  readonly path: string;
  readonly exports: readonly string[];
}

interface BundleFacts {
  readonly exports: readonly string[];
  /** The hash of each file that went in. */
  readonly inputs: Readonly<Record<string, string>>;
}

const BUNDLE = "bundle.mjs";

function describeFailure(source: string, error: unknown): ProblemError {
  const [first] = (error as Partial<BuildFailure>).errors ?? [];
  const file = displayPath(resolve(dirname(source), first?.location?.file ?? source));
  return new ProblemError(
    `${file}${first?.location ? `:${first.location.line}` : ""}: ${first?.text ?? causeOf(error)}`,
  );
}

async function writeBundle(source: string, folder: string): Promise<BundleFacts> {
  const { build } = await import("esbuild");
  const { metafile, outputFiles } = await build({
    entryPoints: [source],
    absWorkingDir: dirname(source),
    outfile: join(folder, BUNDLE),
    alias: { "grade/author": join(DIST, "author.js"), grade: join(DIST, "author.js") },
    banner: {
      js: 'import { createRequire as __require_of } from "node:module"; globalThis.require ??= __require_of(import.meta.url);',
    },
    tsconfigRaw: {},
    bundle: true,
    platform: "node",
    format: "esm",
    target: "node20",
    sourcemap: "linked",
    metafile: true,
    write: false,
    logLevel: "silent",
  }).catch((error: unknown) => {
    throw describeFailure(source, error);
  });
  for (const { path, contents } of outputFiles) writeFileSync(path, contents);
  const inputs = Object.keys(metafile.inputs)
    .map((name) => resolve(dirname(source), name))
    .filter(isFile);
  return {
    exports: Object.values(metafile.outputs).flatMap((output) => output.exports),
    inputs: Object.fromEntries(inputs.map((path) => [path, hashData({ path })])),
  };
}

function isCurrent({ inputs }: BundleFacts): boolean {
  return Object.entries(inputs).every(
    ([path, hash]) => isFile(path) && hashData(readFileSync(path)) === hash,
  );
}

/** Bundles `source` unless it and its imports are unchanged since the last time. */
export async function bundle(source: string): Promise<Bundle> {
  const key = `bundle-${hashOf(graderStamp(), source)}`;
  let entry = findEntry<BundleFacts>(key);
  if (!entry || !isCurrent(entry.facts)) {
    if (entry) dropEntry(key);
    entry = await storeEntry(key, (folder) => writeBundle(source, folder));
  }
  return { source, path: join(entry.folder, BUNDLE), exports: entry.facts.exports };
}
