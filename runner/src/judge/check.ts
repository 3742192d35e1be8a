import { type Comparison, describeDifference, findDifference } from "../compare/compare.ts";
import { UsageError } from "../core/errors.ts";
import type { Difference } from "../core/result.ts";
import type { Data } from "../host/data.ts";
import type { Case } from "../problem/problem.ts";
import type { Jury } from "./jury.ts";

/** An input and its answer: a problem's case, or one made on the spot. */
export interface Question {
  readonly input: Data;
  readonly answer: Data;
  readonly testCase?: Case;
}

export interface Check {
  readonly verdict: "AC" | "WA" | "PC" | "JE";
  /** From 0 to 1. */
  readonly score: number;
  readonly message: string;
  readonly difference?: Difference;
}

export function checkByComparison(answer: Data, output: Data, comparison: Comparison): Check {
  const difference = findDifference(answer, output, comparison);
  if (!difference) return { verdict: "AC", score: 1, message: "" };
  return { verdict: "WA", score: 0, message: describeDifference(difference), difference };
}

/** Judges what a submission or its interactor wrote, by the problem's checker or else by comparison. */
export async function checkWritten(
  jury: Jury,
  question: Question,
  written: Data,
  signal?: AbortSignal,
): Promise<Check> {
  const { checker, comparison, groups } = jury.problem;
  if (!checker)
    return checkByComparison(question.answer, written, question.testCase?.comparison ?? comparison);
  // An input that is none of the cases is checked with the same arguments as the last one.
  const testCase = question.testCase ?? groups.at(-1)?.cases.at(-1);
  return (await import("./checker.ts")).runChecker(jury, checker, { ...question, testCase }, written, signal);
}

/** Judges an output that was made elsewhere. */
export function checkOutput(jury: Jury, question: Question, output: Data): Promise<Check> {
  if (!jury.problem.interactor) return checkWritten(jury, question, output);
  throw new UsageError(
    `${jury.problem.id} is interactive, so an output cannot be checked alone; judge the program`,
  );
}
