import { DEFAULT_COMPARISON } from "../../compare/compare.ts";
import { UsageError } from "../../core/errors.ts";
import type { ComparisonResult } from "../../core/result.ts";
import { type Data, NO_DATA } from "../../host/data.ts";
import { isFolder } from "../../host/paths.ts";
import type { Question } from "../../judge/check.ts";
import { compareFolder, compareForProblem, compareWithAnswer } from "../../judge/compare-outputs.ts";
import type { Jury } from "../../judge/jury.ts";
import { asCompared, readCase } from "../../problem/case-data.ts";
import { caseNamed } from "../../problem/selection.ts";
import { renderComparison, renderFolderComparison } from "../../report/comparison.ts";
import { print, printJson } from "../../report/console.ts";
import { type ExitCode, exitCodeOfVerdict } from "../exit.ts";
import type { CommonOptions } from "../options.ts";
import { readInput, STDIN, solveInput } from "../read-input.ts";
import { inSession, type Session } from "../session.ts";

interface CompareOptions extends CommonOptions {
  readonly input?: string;
  readonly case?: string;
  readonly answer?: string;
}

function requireOneForm(output: string, { input, case: name, answer }: CompareOptions): void {
  if ([output, input, answer].filter((path) => path === STDIN).length > 1)
    throw new UsageError("only one file can come from stdin");
  if (isFolder(output)) {
    if (input ?? name ?? answer)
      throw new UsageError("a folder of outputs is scored on every case; give it -p alone");
  } else if (name && (input ?? answer)) {
    throw new UsageError("--case has its own input and answer; leave out --input and --answer");
  } else if (!(input ?? name ?? answer)) {
    throw new UsageError("say what to compare with: -p with --input FILE or --case NAME, or --answer FILE");
  }
}

async function questionOf(
  jury: Jury,
  options: CompareOptions,
  read: (path: string) => Promise<Data>,
): Promise<Question> {
  if (options.case) {
    const testCase = caseNamed(jury.problem, options.case);
    return { ...readCase(jury.problem, testCase), testCase };
  }
  const input = options.input ? await read(options.input) : NO_DATA;
  return {
    input,
    answer: options.answer ? await read(options.answer) : await solveInput(jury, input, options.input ?? ""),
  };
}

async function compareFile(
  session: Session,
  output: string,
  options: CompareOptions,
): Promise<ComparisonResult> {
  const jury = options.answer && options.problem === undefined ? undefined : await session.namedJury();
  const comparison = jury?.problem.comparison ?? DEFAULT_COMPARISON;
  const read = async (path: string): Promise<Data> => asCompared(await readInput(path), comparison).data;
  if (!jury) return compareWithAnswer(await read(options.answer ?? ""), await read(output), comparison);
  return compareForProblem(jury, await questionOf(jury, options, read), await read(output));
}

export function run(output: string, options: CompareOptions): Promise<ExitCode> {
  requireOneForm(output, options);
  return inSession(options, async (session) => {
    if (options.case || isFolder(output)) await (await session.namedJury()).prepare();
    const folder = isFolder(output) ? await compareFolder(await session.namedJury(), output) : undefined;
    const result = folder ?? (await compareFile(session, output, options));
    if (options.json) printJson(result);
    else print(folder ? renderFolderComparison(folder) : renderComparison(result));
    return exitCodeOfVerdict(result.verdict);
  });
}
