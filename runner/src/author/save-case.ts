import { dirname, join } from "node:path";
import { ProblemError, UsageError } from "../core/errors.ts";
import { writeAtomically } from "../host/files.ts";
import { hashData } from "../host/hash.ts";
import type { Jury } from "../judge/jury.ts";
import { KEPT } from "../problem/formats/native.ts";
import { requireOwn } from "./ownership.ts";

export function requireSavable(jury: Jury): void {
  const { id, format } = jury.problem;
  if (format !== "native" && format !== "plain")
    throw new UsageError(`cannot add a case to ${id}: ${format} packages are only read`);
  requireOwn(jury);
}

async function folderFor(jury: Jury, input: Buffer): Promise<string> {
  const { folder, groups, id } = jury.problem;
  const isFlat =
    groups.length === 1 && groups[0].cases.some((testCase) => dirname(testCase.input) === folder);
  if (isFlat) return folder;
  for (const { name, points, optional } of groups) {
    if (points > 0 && !optional && !(await jury.violation(input, name))) return join(folder, KEPT, name);
  }
  throw new ProblemError(`the counterexample fits no scored group of ${id}, so it was not added`);
}

/** Adds a case to the first scored group whose constraints it meets, and returns its input's path. */
export async function saveCase(jury: Jury, input: Buffer, answer: Buffer): Promise<string> {
  requireSavable(jury);
  const stem = join(await folderFor(jury, input), `stress-${hashData(input).slice(0, 8)}`);
  // The answer first: an input without one would break the problem.
  writeAtomically(`${stem}.ans`, answer);
  writeAtomically(`${stem}.in`, input);
  return `${stem}.in`;
}
