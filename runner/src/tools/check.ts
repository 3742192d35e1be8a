import { type Comparison, describeDifference, findDifference } from "../compare/compare.ts";
import type { Difference } from "../core/result.ts";
import type { Data } from "../host/data.ts";

/** What a comparison, a checker or an interactor makes of an output. */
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
  return { verdict: "WA", score: 0, message: describeDifference(difference, comparison), difference };
}

/** A string is what the checker or interactor called `label` did wrong, which is never the contestant's fault. */
export function orJudgeError(label: string, outcome: Check | string): Check {
  return typeof outcome === "string" ? { verdict: "JE", score: 0, message: `${label} ${outcome}` } : outcome;
}
