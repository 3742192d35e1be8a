// results/<problem>/<file name>-<hash of its path>.json, with the failing output beside it as .out.
import { basename, join, relative, resolve } from "node:path";
import type { SubmissionResult } from "../core/result.ts";
import type { Data } from "../host/data.ts";
import { remove, writeAtomically } from "../host/files.ts";
import { hashOf } from "../host/hash.ts";

/** Where a result went. */
export interface Stored {
  readonly result: string;
  readonly output?: string;
}

const MAX_NAME_LENGTH = 48;

function safeName(name: string): string {
  return [...name.replace(/[^\p{L}\p{N}._+-]+|^[.-]/gu, "_")].slice(0, MAX_NAME_LENGTH).join("");
}

/** The path, less its extension, of everything kept about one submission on one problem. */
export function resultStem(workspace: string, problem: string | null, submission: string): string {
  const place = hashOf(relative(workspace, resolve(submission)), problem).slice(0, 10);
  return join(
    workspace,
    "results",
    safeName(problem ?? "unknown"),
    `${safeName(basename(submission))}-${place}`,
  );
}

/** A run on only some cases is kept apart, so that rerunning one case loses no full result. */
export function storeResult(
  workspace: string,
  result: SubmissionResult,
  output: Data | undefined,
  partial: boolean,
): Stored {
  const stem = resultStem(workspace, result.problem, result.submission) + (partial ? ".partial" : "");
  if (output) writeAtomically(`${stem}.out`, output);
  else remove(`${stem}.out`);
  writeAtomically(`${stem}.json`, `${JSON.stringify(result)}\n`);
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
