import { JudgeError } from "../core/errors.ts";
import { isFailure, largest, SCHEMA_VERSION, type SubmissionResult } from "../core/result.ts";
import { plural } from "../core/text.ts";
import { KiB } from "../core/units.ts";
import { type Data, discard } from "../host/data.ts";
import { readCase } from "../problem/case-data.ts";
import type { Problem } from "../problem/problem.ts";
import { type Selection, selectGroups } from "../problem/selection.ts";
import type { CompileFailure } from "../program/compiler-messages.ts";
import type { Program } from "../program/program.ts";
import type { Source } from "../program/source.ts";
import { type Evidence, gatherEvidence } from "./evidence.ts";
import type { Jury } from "./jury.ts";
import { notesOn } from "./notes.ts";
import { type CaseRun, type CaseRunOptions, runCases } from "./run-cases.ts";
import { Scoresheet, type SkipRules } from "./scoresheet.ts";

export interface Submission {
  /** Where it came from, as the user would write it. */
  readonly path: string;
  readonly contestant: string | null;
  readonly source: Source;
}

export interface JudgeOptions extends Selection, SkipRules, CaseRunOptions {}

export interface Judgement {
  readonly result: SubmissionResult;
  /** What the program printed on its first failing case. The caller discards it. */
  readonly output?: Data;
}

/** The result before anything has run. It also fixes the order of the fields. */
function blankResult(
  { path, contestant, source }: Submission,
  problem: Problem | undefined,
): SubmissionResult {
  return {
    schemaVersion: SCHEMA_VERSION,
    submission: path,
    contestant,
    problem: problem?.id ?? null,
    language: source.language.id,
    toolchain: null,
    verdict: "JE",
    score: 0,
    maxScore: 0,
    timeMs: 0,
    memoryKiB: 0,
    timeLimitMs: problem?.limits.timeMs ?? null,
    memoryLimitKiB: problem ? problem.limits.memoryBytes / KiB : null,
    message: "",
    diagnosis: null,
    compilerOutput: null,
    notes: [],
    sandbox: [],
    groups: [],
    cases: [],
    failure: null,
  };
}

/** The result of a submission that never ran: a compile failure is CE, and an error is JE. */
export function unrunResult(
  submission: Submission,
  problem: Problem | undefined,
  cause: CompileFailure | Error,
  selection: Selection = {},
): SubmissionResult {
  return {
    ...blankResult(submission, problem),
    ...new Scoresheet(problem ? selectGroups(problem, selection) : [], {}).totals(),
    ...(cause instanceof Error ? { verdict: "JE" } : { verdict: "CE", compilerOutput: cause.output }),
    message: cause.message,
  };
}

async function evidenceOn(
  jury: Jury,
  program: Program,
  { slot, trial }: NonNullable<CaseRun["failure"]>,
): Promise<Evidence> {
  const { input, answer } = readCase(jury.problem, slot.testCase);
  try {
    return await gatherEvidence(jury, program, { input, answer, testCase: slot.testCase }, trial);
  } finally {
    discard(input, answer);
  }
}

async function judgeProgram(
  jury: Jury,
  submission: Submission,
  program: Program,
  sheet: Scoresheet,
  options: JudgeOptions,
): Promise<Judgement> {
  const capabilities = await jury.machine.sandbox.capabilities();
  const run = await runCases(jury, program, sheet, options);
  const totals = sheet.totals();
  const failed = totals.cases.find(({ verdict }) => isFailure(verdict));
  const failure = run.failure?.slot.testCase.name === failed?.name ? run.failure : undefined;
  if (!failure) discard(run.failure?.trial.output);
  const evidence = failure && (await evidenceOn(jury, program, failure));
  const message = evidence?.message ?? failed?.message ?? `passed ${plural(totals.cases.length, "case")}`;
  const cases = totals.cases.map((result) => (result === failed ? { ...result, message } : result));
  const result: SubmissionResult = {
    ...blankResult(submission, jury.problem),
    ...totals,
    ...evidence,
    cases,
    verdict: failed?.verdict ?? "AC",
    message,
    timeMs: largest(cases, "timeMs"),
    memoryKiB: largest(cases, "memoryKiB"),
    notes: notesOn(jury.problem, program, cases, run.conversions, capabilities),
    toolchain: program.toolchain.version,
    sandbox: capabilities.layers,
  };
  return { result, output: failure?.trial.output };
}

function keepJudgeError(error: unknown): JudgeError {
  if (error instanceof JudgeError) return error;
  throw error;
}

/**
 * Builds a submission and judges it. Trouble with its toolchain, the checker or a run gives JE. A faulty problem, a bad
 * selection or a machine with no sandbox is thrown, since no other submission would fare better.
 */
export async function judge(
  jury: Jury,
  submission: Submission,
  options: JudgeOptions = {},
): Promise<Judgement> {
  const unprepared = await jury.prepare().catch(keepJudgeError);
  const { machine, problem } = jury;
  const sheet = new Scoresheet(selectGroups(problem, options), options);
  const [{ layers }, built, unchecked] = await Promise.all([
    machine.sandbox.capabilities(),
    jury.build(submission.source, { signal: options.signal }).catch(keepJudgeError),
    jury.buildCheckers().catch(keepJudgeError),
  ]);
  const unrunFor = (cause: CompileFailure | Error): Judgement => ({
    result: { ...unrunResult(submission, problem, cause, options), sandbox: layers },
  });
  if (built instanceof Error || !built.ok) return unrunFor(built);
  const trouble = unprepared ?? unchecked;
  if (trouble) return unrunFor(trouble);
  return judgeProgram(jury, submission, built, sheet, options);
}
