// One judged submission on disk: <stem>.json is its result as --json prints it, <stem>.out its failing
// output, and <stem>.meta what reports and later runs need besides.
import { readFileSync } from "node:fs";
import type { SubmissionResult } from "../core/result.ts";
import type { Data } from "../host/data.ts";
import { remove, writeAtomically } from "../host/files.ts";
import { hashOf } from "../host/hash.ts";
import { isFile } from "../host/paths.ts";
import type { Source } from "../program/source.ts";
import type { SourceText } from "./gradebook.ts";

export interface Judged {
  readonly result: SubmissionResult;
  readonly source: Source;
  readonly output?: Data;
  /** Of all that went into the result, if it may be reused. */
  readonly fingerprint?: string;
}

/** A result, and what was stored with it. */
export interface Sealed {
  readonly result: SubmissionResult;
  readonly source: SourceText;
  readonly fingerprint?: string;
}

/** Fields may be added; none may go or change its meaning. */
interface Meta extends Omit<Sealed, "result"> {
  readonly version: typeof META_VERSION;
  /** The hash of the result and of the other fields, which tells that they are whole and belong together. */
  readonly seal: string;
}

const META_VERSION = 1;

export function textOf({ name, entry, files }: Source): SourceText {
  const headers = Object.entries(files).filter(([header]) => header !== entry);
  return [{ name, text: files[entry] }, ...headers.map(([name, text]) => ({ name, text }))];
}

/** Undefined for anything but a regular file with JSON in it. */
export function readJson(path: string): unknown {
  try {
    return isFile(path) ? JSON.parse(readFileSync(path, "utf8")) : undefined;
  } catch {
    return undefined;
  }
}

export function writeSealed(stem: string, { result, source, fingerprint }: Sealed): void {
  const meta: Meta = {
    version: META_VERSION,
    seal: hashOf(result, source, fingerprint),
    fingerprint,
    source,
  };
  writeAtomically(`${stem}.meta`, `${JSON.stringify(meta)}\n`);
  writeAtomically(`${stem}.json`, `${JSON.stringify(result)}\n`);
}

/** Undefined unless both files are just as they were written. */
export function readSealed(stem: string): Sealed | undefined {
  const meta = readJson(`${stem}.meta`) as Meta | null | undefined;
  if (meta?.version !== META_VERSION) return undefined;
  const { seal, source, fingerprint } = meta;
  const result = readJson(`${stem}.json`) as SubmissionResult;
  return seal === hashOf(result, source, fingerprint) ? { result, source, fingerprint } : undefined;
}

export function writeRecord(stem: string, { result, source, output, fingerprint }: Judged): void {
  if (output) writeAtomically(`${stem}.out`, output);
  else remove(`${stem}.out`);
  writeSealed(stem, { result, source: textOf(source), fingerprint });
}

export function removeRecord(stem: string): void {
  for (const extension of [".json", ".meta", ".out"]) remove(stem + extension);
}

export function sourceAt(stem: string): () => SourceText {
  return () => readSealed(stem)?.source ?? [];
}
