// What a contestant may see of a result. Every field is named here, so that a new one is hidden until it is added.

import type { CaseResult, Failure, SubmissionResult } from "../core/result.ts";
import { firstFailure, VERDICT_NAMES } from "../core/result.ts";
import { plural } from "../core/text.ts";
import { SAMPLE_GROUP } from "../problem/problem.ts";

/** A judge error is told in the words of the problem's own programs, which may quote anything. */
function isPublic({ group, verdict }: CaseResult): boolean {
  return group === SAMPLE_GROUP && verdict !== "JE";
}

function publicCase(testCase: CaseResult): CaseResult {
  const { name, group, verdict, timeMs, wallMs, memoryKiB, message } = testCase;
  return { name, group, verdict, timeMs, wallMs, memoryKiB, message: isPublic(testCase) ? message : "" };
}

function publicFailure({
  case: name,
  input,
  pass,
  difference,
  explanation,
  stderr,
  transcript,
}: Failure): Failure {
  return { case: name, input, pass, difference, explanation, stderr, transcript };
}

/** The rules' reasons are safe to show, except the one on declared memory, which quotes a case's message. */
function publicRuleWords(text: string, cases: readonly CaseResult[]): string {
  const quoted = cases.find(({ brokenRule }) => brokenRule === "memory");
  return quoted && !isPublic(quoted)
    ? text.replace(quoted.message, "declares more memory than the limit")
    : text;
}

function publicMessage(result: SubmissionResult, failed?: CaseResult): string {
  const { verdict, message, cases, lostToRules } = result;
  if (lostToRules) return publicRuleWords(message, cases);
  if (verdict === "AC") return `passed ${plural(cases.length, "case")}`;
  if (verdict === "JE") return "the judge failed, which is not the program's fault";
  if (failed) return isPublic(failed) ? failed.message : `${VERDICT_NAMES[verdict]} on a hidden case`;
  // If no case ran, the message cannot quote any data.
  return cases.every(({ verdict }) => verdict === "SKIP") ? message : VERDICT_NAMES[verdict];
}

/**
 * The result with no test data but that of the samples. Of another case it keeps the name, the verdict, the time and
 * the memory, and none of the words: a program, a checker or a crash may have quoted the data in any of them.
 */
export function withoutHiddenData(result: SubmissionResult): SubmissionResult {
  const { cases, failure, lostToRules } = result;
  const failed = firstFailure(cases);
  const failedSample = failed !== undefined && isPublic(failed) && failure?.case === failed.name;
  const metOnlySamples = cases.every((testCase) => testCase.verdict === "SKIP" || isPublic(testCase));
  return {
    schemaVersion: result.schemaVersion,
    submission: result.submission,
    contestant: result.contestant,
    problem: result.problem,
    language: result.language,
    toolchain: result.toolchain,
    verdict: result.verdict,
    score: result.score,
    maxScore: result.maxScore,
    timeMs: result.timeMs,
    memoryKiB: result.memoryKiB,
    timeLimitMs: result.timeLimitMs,
    memoryLimitKiB: result.memoryLimitKiB,
    message: publicMessage(result, failed),
    // With a counterexample, the diagnosis may be of that input.
    diagnosis: failedSample && !result.counterexample ? result.diagnosis : null,
    compilerOutput: result.verdict === "JE" ? null : result.compilerOutput,
    notes: metOnlySamples && result.verdict !== "JE" ? result.notes : [],
    sandbox: result.sandbox,
    groups: result.groups.map(({ name, verdict, score, maxScore, sharedCases }) => ({
      name,
      verdict,
      score,
      maxScore,
      ...(sharedCases && { sharedCases }),
    })),
    cases: cases.map(publicCase),
    failure: failedSample ? publicFailure(failure) : null,
    lostToRules: lostToRules && {
      reasons: lostToRules.reasons.map((reason) => publicRuleWords(reason, cases)),
      scoreWithoutRules: lostToRules.scoreWithoutRules,
    },
  };
}
