// Judging outputs that were made elsewhere.
import { join } from "node:path";
import fastGlob from "fast-glob";
import type { Comparison } from "../compare/compare.ts";
import { UsageError } from "../core/errors.ts";
import { type ComparisonResult, isFailure } from "../core/result.ts";
import { plural, printable } from "../core/text.ts";
import { type Data, discard, loadData, NO_DATA } from "../host/data.ts";
import { asCompared, readCase } from "../problem/case-data.ts";
import { allCases, type Case } from "../problem/problem.ts";
import { selectGroups } from "../problem/selection.ts";
import { type Check, checkByComparison, checkOutput, type Question } from "./check.ts";
import { explainOutput } from "./explain.ts";
import type { Jury } from "./jury.ts";
import { Scoresheet, type Totals, unrun } from "./scoresheet.ts";

async function explained(
  jury: Jury | undefined,
  question: Question,
  output: Data,
  check: Check,
): Promise<ComparisonResult> {
  const isRejected = check.verdict === "WA" || check.verdict === "PC";
  const account = isRejected ? await explainOutput(jury, question, output, check) : undefined;
  return {
    verdict: check.verdict,
    message: account?.message ?? (check.message || "the output is right"),
    difference: check.difference ?? null,
    explanation: account?.details ?? null,
  };
}

export function compareWithAnswer(
  answer: Data,
  output: Data,
  comparison: Comparison,
): Promise<ComparisonResult> {
  return explained(
    undefined,
    { input: NO_DATA, answer },
    output,
    checkByComparison(answer, output, comparison),
  );
}

export async function compareForProblem(
  jury: Jury,
  question: Question,
  output: Data,
): Promise<ComparisonResult> {
  return explained(jury, question, output, await checkOutput(jury, question, output));
}

/** Finds `<case>.out` in any letter case. The group's folder may be left out where the rest is unique. */
function outputFinder(folder: string, cases: readonly Case[]): (testCase: Case) => string | undefined {
  const found = fastGlob.sync("**/*.out", { cwd: folder, caseSensitiveMatch: false, deep: 6 });
  const files = new Map(
    found.map((name) => [name.slice(0, -".out".length).toLowerCase(), join(folder, name)]),
  );
  const lastPart = ({ name }: Case): string => name.slice(name.lastIndexOf("/") + 1).toLowerCase();
  const sharers = new Map<string, number>();
  for (const testCase of cases) sharers.set(lastPart(testCase), (sharers.get(lastPart(testCase)) ?? 0) + 1);
  return (testCase) =>
    files.get(testCase.name.toLowerCase()) ??
    (sharers.get(lastPart(testCase)) === 1 ? files.get(lastPart(testCase)) : undefined);
}

export type FolderComparison = ComparisonResult & Totals;

/** Scores a folder of `<case>.out` files. A missing one is a wrong answer. */
export async function compareFolder(jury: Jury, folder: string): Promise<FolderComparison> {
  await jury.prepare();
  const { problem } = jury;
  const sheet = new Scoresheet(selectGroups(problem), { all: true });
  const outputOf = outputFinder(folder, allCases(problem));
  if (!sheet.slots.some(({ testCase }) => outputOf(testCase))) {
    throw new UsageError(
      `${printable(folder)} has no output for ${problem.id}; name them like ${sheet.slots[0].testCase.name}.out`,
    );
  }
  let first: ComparisonResult | undefined;
  for (const slot of sheet.slots) {
    const path = outputOf(slot.testCase);
    const question = { ...readCase(problem, slot.testCase), testCase: slot.testCase };
    const output = path ? asCompared(loadData(path), problem.comparison).data : NO_DATA;
    const missing: Check = {
      verdict: "WA",
      score: 0,
      message: `there is no ${printable(slot.testCase.name)}.out`,
    };
    const check = path ? await checkOutput(jury, question, output) : missing;
    if (!first && isFailure(check.verdict))
      first = await explained(path ? jury : undefined, question, output, check);
    sheet.record(slot, { ...unrun(slot, check.verdict, check.message), score: check.score });
    discard(question.input, question.answer, output);
  }
  const passed = {
    verdict: "AC",
    message: `all ${plural(sheet.slots.length, "output")} right`,
    difference: null,
    explanation: null,
  } as const;
  return { ...(first ?? passed), ...sheet.totals() };
}
