import {
  copyFileSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { once } from "../core/async.ts";
import { decodeText, withUnixLineEnds } from "../core/encoding.ts";
import { causeOf, JudgeError } from "../core/errors.ts";
import { MAX_SETTINGS_BYTES } from "../core/limits.ts";
import { formatSize } from "../core/units.ts";
import type { Data } from "./data.ts";
import { displayPath } from "./paths.ts";

export type ErrorClass = new (message: string) => Error;

let serial = 0;

/** A name that no other process or call will choose. */
export function uniqueSuffix(): string {
  return `${process.pid}-${Date.now().toString(36)}-${serial++}`;
}

/** Readers see the old file or the new one, never a part. */
export function writeAtomically(path: string, content: string | Data): void {
  const draft = join(dirname(path), `.${basename(path).slice(0, 48)}.${uniqueSuffix()}`);
  mkdirSync(dirname(path), { recursive: true });
  try {
    if (typeof content === "string" || Buffer.isBuffer(content)) writeFileSync(draft, content);
    else copyFileSync(content.path, draft);
    renameSync(draft, path);
  } catch (error) {
    remove(draft);
    throw error;
  }
}

/** Removes a file or folder if it can. What cannot be removed is left: no verdict depends on it. */
export function remove(path: string): void {
  try {
    rmSync(path, { recursive: true, force: true });
  } catch {}
}

/** The text of a settings file, however it was saved. Trouble is thrown as `Fault`. */
export function readSettings(path: string, Fault: ErrorClass): string {
  try {
    const about = statSync(path);
    if (!about.isFile()) throw new Error("it is not a regular file");
    if (about.size > MAX_SETTINGS_BYTES)
      throw new Error(`it is larger than ${formatSize(MAX_SETTINGS_BYTES)}`);
    return withUnixLineEnds(decodeText(readFileSync(path)));
  } catch (error) {
    throw new Fault(`cannot read ${displayPath(path)}: ${causeOf(error)}`);
  }
}

/** This process's own temporary folder, removed when it exits. */
export const temporaryFolder: () => string = once(() => {
  try {
    const folder = mkdtempSync(join(tmpdir(), "grade-"));
    process.once("exit", () => remove(folder));
    return folder;
  } catch (error) {
    throw new JudgeError(
      `cannot make a folder in ${tmpdir()}: ${causeOf(error)}; set TMPDIR to another place`,
    );
  }
});

/** A path in the temporary folder at which nothing exists yet. */
export function temporaryPath(): string {
  return join(temporaryFolder(), uniqueSuffix());
}
