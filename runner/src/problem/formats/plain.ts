// A folder of 1.in and 1.out, with no settings.
import { basename } from "node:path";
import { DEFAULT_COMPARISON } from "../../compare/compare.ts";
import { DEFAULT_LIMITS } from "../../core/limits.ts";
import { findCases, missingAnswer } from "../case-files.ts";
import type { Case, Group, Problem } from "../problem.ts";

/** Olympiad data is named for its problem: game1.in belongs to a program that may open game.in. */
function fileNamesOf(cases: readonly Case[]): Problem["files"] {
  const stems = new Set(cases.map(({ name }) => /^([a-z]+)[-_]?\d+$/i.exec(name)?.[1]));
  const [stem] = stems;
  return stems.size === 1 && stem ? { input: `${stem}.in`, output: `${stem}.out` } : undefined;
}

/** A problem with the default settings. */
export function bareProblem(id: string, folder: string): Problem {
  const settings = { limits: DEFAULT_LIMITS, comparison: DEFAULT_COMPARISON };
  return {
    id,
    title: id,
    aliases: [],
    format: "plain",
    folder,
    ...settings,
    groups: [],
    examples: [],
    warnings: [],
  };
}

export function loadPlain(folder: string, needsAnswers = true): Problem {
  const { cases, unanswered, warnings } = findCases(folder, needsAnswers);
  if (unanswered.length > 0) throw missingAnswer(unanswered[0]);
  const groups: Group[] = [{ name: "tests", points: 100, scoring: "sum", cases }];
  return { ...bareProblem(basename(folder), folder), files: fileNamesOf(cases), groups, warnings };
}
