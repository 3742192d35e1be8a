// The record of a file judged by itself is results/<problem>/<file name>-<hash of its path>.
import { basename, join, relative, resolve } from "node:path";
import type { Data } from "../host/data.ts";
import { writeAtomically } from "../host/files.ts";
import { hashOf } from "../host/hash.ts";
import { type Judged, removeRecord, writeRecord } from "./record.ts";

/** Where a result went. */
export interface Stored {
  readonly result: string;
  readonly output?: string;
}

/** Ends the stem of a run on only some cases. */
export const PARTIAL = ".partial";
const MAX_NAME_LENGTH = 48;

export function safeName(name: string): string {
  return [...name.replace(/[^\p{L}\p{N}._+-]+|^[.-]/gu, "_")].slice(0, MAX_NAME_LENGTH).join("");
}

/** The path, less its extension, of everything kept about one submission on one problem. */
function resultStem(workspace: string, problem: string | null, submission: string): string {
  const place = hashOf(relative(workspace, resolve(submission)), problem).slice(0, 10);
  return join(
    workspace,
    "results",
    safeName(problem ?? "unknown"),
    `${safeName(basename(submission))}-${place}`,
  );
}

/** A run on only some cases is kept apart, so that rerunning one case loses no full result. */
export function storeResult(workspace: string, judged: Judged, partial: boolean): Stored {
  const { result, output } = judged;
  const stem = resultStem(workspace, result.problem, result.submission) + (partial ? PARTIAL : "");
  writeRecord(stem, judged);
  // It may have been stored before, when it did not compile and so had no problem.
  if (result.problem !== null) removeRecord(resultStem(workspace, null, result.submission));
  return { result: `${stem}.json`, output: output && `${stem}.out` };
}

/** Keeps a failing input with both outputs, and returns the input's path. */
export function storeCounterexample(
  workspace: string,
  problem: string,
  submission: string,
  files: Readonly<Record<"in" | "ans" | "out", Data>>,
): string {
  const stem = `${resultStem(workspace, problem, submission)}.stress`;
  for (const [extension, data] of Object.entries(files)) writeAtomically(`${stem}.${extension}`, data);
  return `${stem}.in`;
}
