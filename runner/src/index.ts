// `grade` as a library. Errors are named UsageError, ProblemError or JudgeError; a contestant's fault is a verdict.
import { dirname } from "node:path";
import { InvalidInput } from "./api/input-reader.ts";
import { DEFAULT_COMPARISON } from "./compare/compare.ts";
import { UsageError } from "./core/errors.ts";
import type { ProblemSummary } from "./core/problem-summary.ts";
import type { ComparisonResult, SubmissionResult } from "./core/result.ts";
import { discard } from "./host/data.ts";
import { findWorkspace } from "./host/paths.ts";
import { compareForProblem, compareWithAnswer } from "./judge/compare-outputs.ts";
import { judge as judgeSubmission } from "./judge/judge.ts";
import { Jury } from "./judge/jury.ts";
import { languageNamed } from "./language/registry.ts";
import { Catalog } from "./problem/catalog.ts";
import { type Problem as LoadedProblem, withLimits } from "./problem/problem.ts";
import { summarise } from "./problem/summary.ts";
import { Machine } from "./program/machine.ts";
import { readSource } from "./program/source.ts";
import type { SandboxOptions } from "./sandbox/sandbox.ts";

export { defineProblem, type ProblemDefinition } from "./api/definition.ts";
export type { CaseResult, GroupResult, SubmissionResult, Verdict } from "./core/result.ts";
export type { ComparisonResult, ProblemSummary };

export interface JudgeOptions {
  /** From `loadProblem`, or what it takes. */
  readonly problem: ProblemSummary | string;
  /** As `--lang`. Default: by the file's extension. */
  readonly language?: string;
  readonly timeLimitMs?: number;
  readonly memoryLimitKiB?: number;
  readonly jobs?: number;
  readonly signal?: AbortSignal;
}

/** What an output is compared with: a given answer, or the reference's answer to an input. */
export type Expectation =
  | { readonly answer: string | Uint8Array }
  | { readonly problem: ProblemSummary | string; readonly input: string | Uint8Array };

const loaded = new WeakMap<ProblemSummary, LoadedProblem>();

async function problemOf(problem: ProblemSummary | string): Promise<LoadedProblem> {
  const found =
    typeof problem === "string" ? await new Catalog(findWorkspace()).find(problem) : loaded.get(problem);
  if (found) return found;
  throw new UsageError("problem must be a name, a path, or what loadProblem returned");
}

async function withMachine<T>(options: SandboxOptions, work: (machine: Machine) => Promise<T>): Promise<T> {
  const machine = await Machine.open(options);
  try {
    return await work(machine);
  } finally {
    await machine.close();
  }
}

function requirePositive(
  options: JudgeOptions,
  name: "timeLimitMs" | "memoryLimitKiB" | "jobs",
): number | undefined {
  const value = options[name];
  if (value === undefined || (Number.isSafeInteger(value) && value > 0)) return value;
  throw new UsageError(`${name} must be a whole number above 0, not ${value}`);
}

/** Takes what `-p` takes: an id, an alias, or the path of a folder or zip. */
export async function loadProblem(name: string): Promise<ProblemSummary> {
  const problem = await problemOf(name);
  const summary = summarise(problem);
  loaded.set(summary, problem);
  return summary;
}

/** Judges a source file in the sandbox. The result is what `--json` prints; nothing is stored. */
export async function judge(path: string, options: JudgeOptions): Promise<SubmissionResult> {
  const memoryKiB = requirePositive(options, "memoryLimitKiB");
  const limits = {
    timeMs: requirePositive(options, "timeLimitMs"),
    memoryBytes: memoryKiB && memoryKiB * 1024,
  };
  const problem = withLimits(await problemOf(options.problem), limits);
  return withMachine({ jobs: requirePositive(options, "jobs") }, async (machine) => {
    const chosen =
      options.language === undefined ? undefined : languageNamed(machine.languages, options.language);
    machine.sandbox.hide(dirname(path));
    const submission = { path, contestant: null, source: readSource(path, machine.languages, chosen) };
    const { result, output } = await judgeSubmission(new Jury(machine, problem), submission, {
      signal: options.signal,
    });
    discard(output);
    return result;
  });
}

/** Checks the text of an output. */
export async function compare(
  output: string | Uint8Array,
  expectation: Expectation,
): Promise<ComparisonResult> {
  if ("answer" in expectation)
    return compareWithAnswer(Buffer.from(expectation.answer), Buffer.from(output), DEFAULT_COMPARISON);
  const problem = await problemOf(expectation.problem);
  return withMachine({}, async (machine) => {
    const [jury, input] = [new Jury(machine, problem), Buffer.from(expectation.input)];
    const answer = await jury.solve(input).catch((error: unknown) => {
      throw error instanceof InvalidInput ? new UsageError(`invalid input: ${error.message}`) : error;
    });
    return compareForProblem(jury, { input, answer }, Buffer.from(output));
  });
}
