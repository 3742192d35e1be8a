// Whether a package's solutions keep clear of its time limit, which was set on another machine.
import { OVERTIME_FACTOR } from "../core/limits.ts";
import type { CaseResult, SubmissionResult } from "../core/result.ts";
import { formatDuration } from "../core/units.ts";
import { allCases, type Claim, limitsOf, type Problem } from "../problem/problem.ts";

/** Correct programs must be this many times faster than the limit, as slow ones must be OVERTIME_FACTOR slower. */
export const HEADROOM = 2;

/** Judges the solution again, on some cases and under another limit, as far as its first failure. */
export type Rejudge = (timeMs: number, cases?: readonly string[]) => Promise<SubmissionResult>;

function mustBeFast({ permitted, final }: Claim): boolean {
  return permitted
    ? !permitted.includes("TLE")
    : (final?.every((verdict) => ["AC", "PC"].includes(verdict)) ?? false);
}

function mustBeSlow({ required, final }: Claim): boolean {
  return (required ?? final)?.join() === "TLE";
}

function slowest(
  problem: Problem,
  cases: readonly CaseResult[],
): { share: number; limitMs: number; text: string } {
  const byName = new Map(allCases(problem).map((testCase) => [testCase.name, testCase]));
  return cases
    .map(({ name, timeMs }) => {
      const limitMs = limitsOf(problem, byName.get(name)).timeMs;
      return { share: timeMs / limitMs, limitMs, text: `took ${formatDuration(timeMs)} on ${name}` };
    })
    .reduce((worst, next) => (next.share > worst.share ? next : worst));
}

/** What to say of a solution that meets `claim`, if it does so too narrowly. */
export async function narrowMargin(
  problem: Problem,
  claim: Claim,
  result: SubmissionResult,
  rejudge: Rejudge,
): Promise<string | undefined> {
  const scope = claim.cases && new Set(claim.cases);
  const cases = result.cases.filter(({ name }) => scope?.has(name) ?? true);
  if (cases.length === 0 || claim.timeMargin === 1) return undefined;
  const { share, limitMs, text } = slowest(problem, cases);
  const limit = `the limit of ${formatDuration(limitMs)}`;
  if (mustBeFast(claim)) {
    const margin = claim.timeMargin ?? HEADROOM;
    return share * margin > 1 ? `${text}, but should stay ${margin} times under ${limit}` : undefined;
  }
  const margin = claim.timeMargin ?? OVERTIME_FACTOR;
  if (!mustBeSlow(claim) || share >= margin) return undefined;
  // The run was stopped before it reached the margin, or its slowest case was skipped, so judge it under a
  // higher limit.
  const relaxed = await rejudge(Math.ceil(limitMs * margin), claim.cases);
  if (relaxed.cases.some(({ verdict }) => verdict === "TLE" || verdict === "SKIP")) return undefined;
  return `${slowest(problem, relaxed.cases).text}, but should need ${margin} times ${limit}`;
}
