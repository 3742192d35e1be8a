import type { Comparison } from "../compare/compare.ts";
import { causeOf, errorCode, JudgeError, ProblemError } from "../core/errors.ts";
import { printable } from "../core/text.ts";
import { type Data, loadData } from "../host/data.ts";
import { displayPath } from "../host/paths.ts";
import { type CleanData, cleanText } from "../host/text-data.ts";
import type { Case, Problem } from "./problem.ts";

/** The caller discards both. */
export interface CaseData {
  readonly input: Data;
  readonly answer: Data;
  /** What the files had to be converted from. */
  readonly converted?: string;
}

/** A file as Linux text, unless exact bytes are what is compared. */
export function asCompared(data: Data, comparison: Comparison): CleanData {
  return comparison.kind === "exact" ? { data } : cleanText(data);
}

function read(problem: Problem, path: string): CleanData {
  try {
    return asCompared(loadData(path), problem.comparison);
  } catch (error) {
    const trouble = `cannot read ${printable(displayPath(path))}: ${causeOf(error)}`;
    if (errorCode(error) === "ENOSPC") throw new JudgeError(trouble);
    const isPlanned = errorCode(error) === "ENOENT" && problem.authoring?.plan.length;
    throw new ProblemError(isPlanned ? `${trouble}; run grade gen -p ${problem.id}` : trouble);
  }
}

export function readCase(problem: Problem, testCase: Case): CaseData {
  const [input, answer] = [read(problem, testCase.input), read(problem, testCase.answer)];
  return { input: input.data, answer: answer.data, converted: input.converted ?? answer.converted };
}
