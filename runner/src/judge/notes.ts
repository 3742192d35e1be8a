import { isNearTimeLimit } from "../core/limits.ts";
import type { CaseResult } from "../core/result.ts";
import { plural } from "../core/text.ts";
import { formatDuration, formatSize } from "../core/units.ts";
import { allCases, limitsOf, type Problem } from "../problem/problem.ts";
import type { Program } from "../program/program.ts";
import type { Capabilities } from "../sandbox/capabilities.ts";

function nearTimeLimit(problem: Problem, cases: readonly CaseResult[]): string | undefined {
  const limits = new Map(
    allCases(problem).map((testCase) => [testCase.name, limitsOf(problem, testCase).timeMs]),
  );
  const near = cases.filter(({ name, timeMs }) =>
    isNearTimeLimit(timeMs, limits.get(name) ?? problem.limits.timeMs),
  );
  if (near.length === 0) return undefined;
  const others = near.length > 1 ? ` and ${plural(near.length - 1, "other")}` : "";
  return `near the time limit on case ${near[0].name} (${formatDuration(near[0].timeMs)})${others}; another machine may judge differently`;
}

/** What a reader of the result should know, although it changed no verdict. */
export function notesOn(
  problem: Problem,
  program: Program,
  cases: readonly CaseResult[],
  conversions: ReadonlySet<string>,
  { maxStackBytes = Number.POSITIVE_INFINITY }: Capabilities,
): string[] {
  const { memoryBytes } = problem.limits;
  const staticBytes = program.facts.executable?.staticBytes ?? 0;
  return [
    program.facts.note,
    nearTimeLimit(problem, cases),
    staticBytes > memoryBytes &&
      `its global arrays span ${formatSize(staticBytes)}; only touched pages count here, but some judges count them all`,
    maxStackBytes < memoryBytes &&
      `the stack is capped at ${formatSize(maxStackBytes)} by a hard limit (ulimit -Hs), so deep recursion may crash`,
    conversions.size > 0 &&
      `the test data has ${[...conversions].sort().join(" and ")}, and was converted for this run`,
  ].filter((note) => typeof note === "string");
}
