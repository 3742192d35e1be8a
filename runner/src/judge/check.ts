import { type Comparison, describeDifference, findDifference } from "../compare/compare.ts";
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

/** Judges the output of a run that ended well. */
export async function checkOutput({ problem }: Jury, { answer }: Question, output: Data): Promise<Check> {
  return checkByComparison(answer, output, problem.comparison);
}
